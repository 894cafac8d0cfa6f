package org.gridwave;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.jna.Platform;
import com.sun.jna.Pointer;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class LibraryTest {
    private static final Path CLASSES = Path.of("target/classes");

    @Test
    void theJarHasTheVersionInCargoToml() {
        assertEquals(Gridwave.version(), System.getProperty("project.version"),
                "set the version in bindings/java/pom.xml, examples/java/pom.xml and docs/java.md to that in Cargo.toml");
    }

    @Test
    void aJarWithoutTheLibrarySaysWhatToDoEveryTime() throws Exception {
        URL[] path = {CLASSES.toUri().toURL(), Pointer.class.getProtectionDomain().getCodeSource().getLocation()};
        try (URLClassLoader loader = new URLClassLoader(path, null) {
            @Override
            public URL findResource(String name) {
                return name.startsWith(Platform.RESOURCE_PREFIX) ? null : super.findResource(name);
            }
        }) {
            Method version = loader.loadClass(Gridwave.class.getName()).getMethod("version");
            for (int attempt = 0; attempt < 2; attempt++) {
                Throwable error = assertThrows(InvocationTargetException.class, () -> version.invoke(null)).getCause();
                String message = assertInstanceOf(UnsatisfiedLinkError.class, error).getMessage();
                assertTrue(message.contains("no native library for " + Platform.RESOURCE_PREFIX), message);
                assertTrue(message.contains("mvn package"), message);
            }
        }
    }

    @Test
    void noPublicSignatureShowsJna() throws Exception {
        List<Object> shown = new ArrayList<>();
        for (String file : CLASSES.resolve("org/gridwave").toFile().list((folder, name) -> name.endsWith(".class"))) {
            Class<?> type = Class.forName("org.gridwave." + file.replace(".class", ""));
            if (Modifier.isPublic(type.getModifiers())) {
                Collections.addAll(shown, (Object[]) type.getMethods());
                Collections.addAll(shown, (Object[]) type.getConstructors());
                Collections.addAll(shown, (Object[]) type.getFields());
                Collections.addAll(shown, (Object[]) type.getInterfaces());
            }
        }
        assertTrue(shown.toString().contains("Searcher.search("));
        assertFalse(shown.toString().contains("com.sun.jna"));
    }
}
