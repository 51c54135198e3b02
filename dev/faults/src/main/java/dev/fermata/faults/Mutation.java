package dev.fermata.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import javax.tools.ToolProvider;

/** A check to take out of the engine, to show that the checker notices. Only a copy of one class is changed. */
enum Mutation {
    /** A worker's report counts whatever its token. */
    FENCING(
            "WorkerRules",
            "work == null || !advance.token().equals(work.token())",
            "work != null && advance.nextToken().equals(work.token())",
            "A transition commits once"),
    /** A decision does not ask whether the suspension is still pending. */
    PENDING("ActionContext", "!suspension.isPending()", "false", "Each suspension is closed once"),
    /** A decision leaves deadlines to the sweep. */
    DEADLINE("ActionContext", "suspension.isOverdueAt(draft.now)", "false", "The database's clock judges deadlines");

    private static final String SOURCES = "engine/src/main/java/dev/fermata/internal/execution/transition";

    private final String type;
    private final String check;
    private final String replacement;
    private final String promise;

    Mutation(String type, String check, String replacement, String promise) {
        this.type = type;
        this.check = check;
        this.replacement = replacement;
        this.promise = promise;
    }

    /** The promise of {@code checks.sql} that must be found broken. */
    String promise() {
        return promise;
    }

    /** Compiles the changed class into a directory, which is to go first on the instances' class path. */
    void compile(Path repository, Path directory) throws IOException {
        Path original = repository.resolve(SOURCES).resolve(type + ".java");
        String source = Files.readString(original);
        if (!source.contains(check) || source.indexOf(check) != source.lastIndexOf(check)) {
            throw new IllegalStateException(original + " no longer has \"" + check + "\" exactly once.");
        }
        Path copy = Files.createDirectories(directory).resolve(type + ".java");
        Files.writeString(copy, source.replace(check, replacement));
        String[] arguments = {"-proc:none", "-d", directory.toString(), copy.toString()};
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments) != 0) {
            throw new IllegalStateException(copy + " does not compile.");
        }
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
