package dev.fermata.embedded;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;

/** Files that only the current user can reach. Without POSIX permissions they inherit those of their parent. */
final class PrivateFiles {
    private static final boolean POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");
    private static final String DIRECTORY_MODE = "rwx------";
    private static final String FILE_MODE = "rw-------";

    private PrivateFiles() {}

    static Path createDirectories(Path directory) throws IOException {
        return Files.isDirectory(directory) ? directory : Files.createDirectories(directory, mode(DIRECTORY_MODE));
    }

    static Path recreateFile(Path file) throws IOException {
        Files.deleteIfExists(file);
        return Files.createFile(file, mode(FILE_MODE));
    }

    static boolean isPrivateDirectory(Path directory) throws IOException {
        if (!POSIX) {
            return true;
        }
        // A user need not have a name, so the owner of a new file is the portable way to learn who we are.
        Path ours = Files.createTempFile("fermata-", ".owner");
        try {
            return Files.getOwner(directory, NOFOLLOW_LINKS).equals(Files.getOwner(ours))
                    && Files.getPosixFilePermissions(directory, NOFOLLOW_LINKS)
                            .equals(PosixFilePermissions.fromString(DIRECTORY_MODE));
        } finally {
            Files.delete(ours);
        }
    }

    private static FileAttribute<?>[] mode(String mode) {
        return POSIX
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))}
                : new FileAttribute<?>[0];
    }
}
