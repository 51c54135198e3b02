package dev.fermata.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The directory of one server, locked against every other start. The lock ends with the JVM, however that ends. */
final class ServerDirectory {
    static final String DATA = "pgdata";
    private static final String PASSWORD = "postgres.password";

    // Closing any channel to a file drops the whole process's lock on it, so a second start in this JVM has to be
    // refused before it opens one.
    private static final Set<Path> LOCKED_HERE = ConcurrentHashMap.newKeySet();

    private final Path path;
    private final FileChannel lockFile;

    private ServerDirectory(Path path, FileChannel lockFile) {
        this.path = path;
        this.lockFile = lockFile;
    }

    static ServerDirectory lock(Path directory) throws IOException {
        if (Files.exists(directory) && !Files.isDirectory(directory)) {
            throw new IllegalStateException(
                    "Cannot keep PostgreSQL's data in " + directory + ": it is a file. Name a directory.");
        }
        Path path = PrivateFiles.createDirectories(directory).toRealPath();
        if (!LOCKED_HERE.add(path)) {
            throw inUse(path);
        }
        try {
            return new ServerDirectory(path, lockAgainstOtherProcesses(path));
        } catch (IOException | RuntimeException e) {
            LOCKED_HERE.remove(path);
            throw e;
        }
    }

    private static FileChannel lockAgainstOtherProcesses(Path path) throws IOException {
        FileChannel lockFile = FileChannel.open(path.resolve("postgres.lock"), CREATE, WRITE);
        try {
            if (lockFile.tryLock() == null) {
                throw inUse(path);
            }
            return lockFile;
        } catch (IOException | RuntimeException e) {
            lockFile.close();
            throw e;
        }
    }

    private static IllegalStateException inUse(Path path) {
        return new IllegalStateException("The directory " + path + " is in use by another local PostgreSQL. "
                + "Stop the program that started it, or name another directory.");
    }

    Path path() {
        return path;
    }

    Path data() {
        return path.resolve(DATA);
    }

    Path unfinishedData() {
        return path.resolve("pgdata.new");
    }

    Path log() {
        return path.resolve("postgres.log");
    }

    Path passwordFile() {
        return path.resolve(PASSWORD);
    }

    /** Returns the superuser's password as it goes into a URL, generating one for a new directory. */
    String password() throws IOException {
        if (Files.notExists(passwordFile())) {
            if (Files.exists(data())) {
                throw new IllegalStateException("The password file " + passwordFile() + " is missing. "
                        + "Restore it, or delete " + data() + " to begin again with no data.");
            }
            generatePassword();
        }
        return readPassword(path);
    }

    static String readPassword(Path directory) throws IOException {
        return URLEncoder.encode(Files.readString(directory.resolve(PASSWORD)).strip(), UTF_8);
    }

    private void generatePassword() throws IOException {
        byte[] secret = new byte[24];
        new SecureRandom().nextBytes(secret);
        Path draft = PrivateFiles.recreateFile(path.resolve("postgres.password.new"));
        Files.writeString(draft, HexFormat.of().formatHex(secret), WRITE, SYNC);
        Files.move(draft, passwordFile(), ATOMIC_MOVE);
    }

    void unlock() {
        try {
            lockFile.close();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot unlock " + path, e);
        } finally {
            LOCKED_HERE.remove(path);
        }
    }
}
