package org.gridwave;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Field;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gridwave.GridwaveException.Reason;
import org.junit.jupiter.api.Test;

/** Holds the binding to include/gridwave.h. */
class HeaderTest {
    private final Map<String, Integer> constants = Header.CONSTANTS;

    @Test
    void everyFunctionIsBoundWithItsTypes() {
        String leftOut = Header.read("bindings/java/left-out.txt");
        Set<String> declared = Pattern.compile("(?m)^([\\w ]+[ *])(gw_\\w+)\\(([^)]*)\\);").matcher(Header.TEXT)
                .results().filter(found -> !leftOut.contains("\n" + found.group(2) + " "))
                .map(found -> javaType(found.group(1)) + " " + found.group(2) + Stream.of(found.group(3).split(","))
                        .filter(type -> !type.equals("void")).map(HeaderTest::javaType).collect(Collectors.toList()))
                .collect(Collectors.toCollection(TreeSet::new));
        Set<String> bound = Stream.of(Abi.class.getDeclaredMethods())
                .map(method -> method.getReturnType().getSimpleName() + " " + method.getName()
                        + Stream.of(method.getParameterTypes()).map(Class::getSimpleName).collect(Collectors.toList()))
                .collect(Collectors.toCollection(TreeSet::new));
        assertEquals(declared, bound);
    }

    @Test
    void everyConstantHasItsValue() throws IllegalAccessException {
        for (Field field : Abi.class.getDeclaredFields()) {
            assertEquals(constants.get(field.getName()), field.get(null), field.getName());
        }
        for (Moves moves : Moves.values()) {
            String name = moves.name().replace("FOUR", "4").replace("EIGHT", "8");
            assertEquals(constants.get("GW_MOVES_" + name), moves.ordinal());
        }
        for (Diagonal diagonal : Diagonal.values()) {
            assertEquals(constants.get("GW_DIAGONAL_" + diagonal), diagonal.ordinal());
        }
        for (Shape shape : Shape.values()) {
            assertEquals(constants.get("GW_SHAPE_" + shape), shape.ordinal());
        }
        for (Effort effort : Effort.values()) {
            assertEquals(constants.get("GW_EFFORT_" + effort), effort.ordinal());
        }
        for (Direction direction : Direction.values()) {
            assertEquals(constants.getOrDefault("GW_" + direction, Abi.GW_NO_DIRECTION), direction.code());
        }
        for (Status status : Status.values()) {
            assertEquals(status, Status.of(constants.get("GW_" + status)));
        }
        for (Reason reason : Reason.values()) {
            RuntimeException exception = Errors.exception(constants.get("GW_ERROR_" + reason), "");
            assertEquals(reason, ((GridwaveException) exception).reason());
        }
    }

    private static String javaType(String declaration) {
        if (declaration.contains("*")) {
            return declaration.contains("char") ? "String" : "Pointer";
        }
        return declaration.contains("int64_t") ? "long" : declaration.startsWith("void") ? "void" : "int";
    }
}
