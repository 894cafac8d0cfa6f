package org.gridwave;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Finds the native library, checks its version and binds {@link Abi} to it. */
final class Library {
    private static final String PROPERTY = "gridwave.library";
    private static final String REMEDY = ". Name a native library for this platform with -D" + PROPERTY + "=FILE, "
            + "or build the jar on this platform (mvn package in gridwave's bindings/java).";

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
        String named = System.getProperty(PROPERTY);
        if (named == null) {
            bindBundled();
        } else if (new File(named).isFile()) {
            bindFile(new File(named));
        } else {
            throw failure("-D" + PROPERTY + " names " + named + ", which is not a file", null);
        }
        loaded = true;
    }

    private static void bindFile(File file) {
        // JNA is given a full path, because with a bare name a copy on the system would win over the jar's.
        String path = file.getAbsolutePath();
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
    }

    private static void bindBundled() {
        String resource = "/" + Platform.RESOURCE_PREFIX + "/" + System.mapLibraryName("gridwave");
        URL location = Library.class.getResource(resource);
        if (location == null) {
            throw failure("This gridwave jar has no native library for " + Platform.RESOURCE_PREFIX, null);
        }
        boolean packed = !location.getProtocol().equals("file");
        if (packed && Boolean.getBoolean("jna.nounpack")) {
            throw failure("-Djna.nounpack=true forbids unpacking gridwave's native library from its jar", null);
        }
        try {
            File file = Native.extractFromResourcePath(resource, Library.class.getClassLoader());
            try {
                bindFile(file);
            } finally {
                if (packed) {
                    discard(file);
                }
            }
        } catch (IOException cause) {
            throw failure("gridwave cannot unpack its native library (-Djna.tmpdir sets where): " + cause, cause);
        }
    }

    /**
     * Deletes the unpacked copy now, since a JVM that is halted or killed runs no clean-up. Windows cannot delete a
     * library that is loaded, so there it gets the marker that makes JNA delete it the next time that it starts.
     */
    private static void discard(File copy) throws IOException {
        if (!copy.delete()) {
            new File(copy + ".x").createNewFile();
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
