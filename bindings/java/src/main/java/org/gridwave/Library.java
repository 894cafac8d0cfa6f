package org.gridwave;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Finds the native library, checks its version and binds {@link Abi} to it. */
final class Library {
    private static final String PROPERTY = "gridwave.library";
    private static final String REMEDY = ". Build the jar on this platform (mvn package in gridwave's bindings/java), "
            + "or name a library from cargo build --release with -D" + PROPERTY + "=FILE.";

    private static volatile boolean loaded;

    private Library() {}

    /** Not a static initializer, which would explain its failure only the first time. */
    static void load() {
        if (!loaded) {
            bind();
        }
    }

    static String versionText(int version) {
        return version / 1_000_000 + "." + version / 1000 % 1000 + "." + version % 1000;
    }

    private static synchronized void bind() {
        if (loaded) {
            return;
        }
        // JNA is given a full path, because with a bare name a copy on the system would win over the jar's.
        String path = locate().getAbsolutePath();
        try {
            NativeLibrary library = NativeLibrary.getInstance(path);
            int version = library.getFunction("gw_version").invokeInt(new Object[0]);
            int needed = jarVersion();
            if (version < needed) {
                throw new UnsatisfiedLinkError("it is version " + versionText(version) + ", and this jar needs "
                        + versionText(needed) + " or later");
            }
            Native.register(Abi.class, library);
        } catch (UnsatisfiedLinkError cause) {
            throw failure("gridwave cannot use the native library " + path + ": " + cause.getMessage(), cause);
        }
        loaded = true;
    }

    private static File locate() {
        String named = System.getProperty(PROPERTY);
        if (named != null) {
            if (!new File(named).isFile()) {
                throw failure("-D" + PROPERTY + " names " + named + ", which is not a file", null);
            }
            return new File(named);
        }
        String resource = "/" + Platform.RESOURCE_PREFIX + "/" + System.mapLibraryName("gridwave");
        if (Library.class.getResource(resource) == null) {
            throw failure("This gridwave jar has no native library for " + Platform.RESOURCE_PREFIX, null);
        }
        try {
            return Native.extractFromResourcePath(resource, Library.class.getClassLoader());
        } catch (IOException cause) {
            throw failure("gridwave cannot unpack its native library (-Djna.tmpdir sets where): " + cause, cause);
        }
    }

    private static int jarVersion() {
        try (InputStream file = Library.class.getResourceAsStream("version.txt")) {
            byte[] text = Objects.requireNonNull(file, "the jar lacks org/gridwave/version.txt").readAllBytes();
            String[] parts = new String(text, StandardCharsets.UTF_8).split("\\D");
            return (Integer.parseInt(parts[0]) * 1000 + Integer.parseInt(parts[1])) * 1000 + Integer.parseInt(parts[2]);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    private static UnsatisfiedLinkError failure(String problem, Throwable cause) {
        UnsatisfiedLinkError error = new UnsatisfiedLinkError(problem + REMEDY);
        error.initCause(cause);
        return error;
    }
}
