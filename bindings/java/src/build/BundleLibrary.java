import com.sun.jna.Platform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** A build step: runs cargo in the crate (first argument) and puts the library among the classes (second). */
final class BundleLibrary {
    private BundleLibrary() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path crate = Path.of(arguments[0]);
        ProcessBuilder cargo = new ProcessBuilder("cargo", "build", "--release", "--lib", "--target-dir", "target");
        try {
            if (cargo.directory(crate.toFile()).inheritIO().start().waitFor() != 0) {
                System.exit(1);
            }
        } catch (IOException missing) {
            System.err.println("Building the jar needs Rust's cargo on the PATH: " + missing.getMessage());
            System.exit(1);
        }
        // JNA names the folder, so the build and the loader cannot disagree about it.
        Path folder = Files.createDirectories(Path.of(arguments[1], Platform.RESOURCE_PREFIX));
        String name = System.mapLibraryName("gridwave");
        Path built = crate.resolve(Path.of("target", "release", name));
        Files.copy(built, folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
    }
}
