package dev.fermata.checks.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles code before and after each kind of change, and checks that exactly the breaking ones are reported. */
class ApiListingTest {
    /** A line has the declarations before, those after, and a part of the finding. They are nested in a class. */
    private static final String BREAKS = """
            public class A {} |  | A, class in m: is gone
            public class A {} | class A {} | A, class in m: is gone
            public static class A {} | protected static class A {} | is now protected
            public static class A {} | public class A {} | is no longer static
            public class A {} | public interface A {} | A, class in m: is gone
            public class A {} | public final class A {} | is now final
            public class A {} | public abstract class A {} | is now abstract
            public interface A {} | public sealed interface A {} record B() implements A {} | is now sealed
            public class A<T> {} | public class A<T extends Number> {} | A<T>, class in m: is gone
            public class A<T> {} | public class A<T, U> {} | A<T>, class in m: is gone
            public class A implements Cloneable {} | public class A {} | <: Cloneable is gone
            public class A extends RuntimeException {} \
                | public class A extends Exception {} | <: RuntimeException is gone
            public interface A extends List<Long> {} \
                | public interface A extends List<Byte> {} | <: java.util.List<Long> is gone
            public enum A { X, Y } | public enum A { X } | Y: dev.fermata
            public Api(int x) {} | Api(int x) {} | <init>(int) is gone
            public int x; |  | x: int is gone
            public int x; | public long x; | x: int is gone
            public int x; | public final int x = 1; | x: int is now final
            public int x; | public static int x; | x: int is now static
            public List<Long> x; | public List<Byte> x; | x: java.util.List<Long> is gone
            public void m() {} |  | m(): void is gone
            protected void m() {} | void m() {} | m(): void is gone
            public void m() {} | protected void m() {} | is now protected
            public void m() {} | public final void m() {} | is now final
            public void m() {} | public static void m() {} | is now static
            public static void m() {} | public void m() {} | is no longer static
            public void m(int x) {} | public void m(long x) {} | m(int): void is gone
            public void m() {} | public int m() { return 1; } | m(): void is gone
            public void m(int... x) {} | public void m(int[] x) {} | is no longer varargs
            public void m(List<?> x) {} | public void m(List<Long> x) {} | m(java.util.List<?>): void is gone
            public native List<Long> m(); | public native List<?> m(); | m(): java.util.List<Long> is gone
            public <T> void m(List<T> x) {} | public <T extends Number> void m(List<T> x) {} | m<T>(
            public void m() {} | public void m() throws Exception {} | m(): void is gone
            public void m() throws Exception {} | public void m() {} | throws Exception is gone
            class B { public void m() {} } public class A extends B {} \
                | class B {} public class A extends B {} | m(): void is gone
            public interface A { default void m() {} } | public interface A { void m(); } | is now abstract
            public abstract class A {} | public abstract class A { public abstract void m(); } | new and abstract
            public @interface A {} | public @interface A { int m(); } | new and abstract
            @FunctionalInterface public interface A { void m(); } \
                | public interface A { void m(); void n(); } | new and abstract
            @FunctionalInterface public interface A { void m(); } \
                | public interface A { void m(); } | no longer implementable
            """;

    private static final String HARMLESS = """
            | public class A {} public int x; public void m() {}
            public final class A {} | public class A implements Cloneable {}
            protected final void m(int[] x) {} | public void m(int... x) {}
            public void m() {} | public void m() throws IllegalStateException {}
            public String toString() { return ""; } |
            private int x; void m() {} class A {} |
            public enum A { X } | public enum A { X {}, Y }
            public interface A { void m(); } | public interface A { default void m() {} void n(); }
            public interface A { void m(); } | public interface B { void m(); } public interface A extends B {}
            public @interface A {} | public @interface A { int m() default 1; }
            @FunctionalInterface public interface A { void m(); } \
                | @FunctionalInterface public interface A { void m(); default void n() {} }
            """;

    private record Change(String packageName, String before, String after, String finding) {
        @Override
        public String toString() {
            return before + " -> " + after;
        }
    }

    private static final Change INTERNAL = new Change("dev.fermata.internal.any", "public void m() {}", "", "");

    private static final Change ADAPTER = new Change(
            "dev.fermata.queue.adapter.any", "public interface A {}", "public interface A extends Runnable {}", "");

    private static ApiListing before;
    private static List<String> findings;

    @BeforeAll
    static void compare(@TempDir Path folder) throws IOException {
        before = compile(folder.resolve("before"), Change::before);
        findings = ApiListing.parse(before.toString()).brokenBy(compile(folder.resolve("after"), Change::after));
    }

    static Stream<Change> breaks() {
        return parse("breaking", BREAKS);
    }

    static Stream<Change> harmless() {
        return Stream.concat(parse("harmless", HARMLESS), Stream.of(INTERNAL));
    }

    @ParameterizedTest
    @MethodSource
    void breaks(Change change) {
        assertThat(findingsOf(change)).anyMatch(finding -> finding.contains(change.finding));
    }

    @ParameterizedTest
    @MethodSource
    void harmless(Change change) {
        assertThat(findingsOf(change)).isEmpty();
    }

    @Test
    void anAdaptersInterfaceMayNotInheritANewAbstractMethod() {
        assertThat(findingsOf(ADAPTER)).singleElement().asString().endsWith("run(): void is new and abstract");
    }

    @Test
    void aTypeMayNotMoveToAnotherModule() {
        ApiListing moved = ApiListing.parse(before.toString().replace(" in m", " in other"));

        assertThat(before.brokenBy(moved)).hasSameSizeAs(before.types());
    }

    private static Stream<String> findingsOf(Change change) {
        return findings.stream().filter(finding -> finding.startsWith(change.packageName + "."));
    }

    private static Stream<Change> parse(String group, String table) {
        List<Change> changes = new ArrayList<>();
        for (String line : table.lines().toList()) {
            String[] cells = (line + " |").split("\\|", -1);
            String packageName = "dev.fermata." + group + changes.size();
            changes.add(new Change(packageName, cells[0].strip(), cells[1].strip(), cells[2].strip()));
        }
        return changes.stream();
    }

    private static ApiListing compile(Path folder, Function<Change, String> side) throws IOException {
        List<String> javac = new ArrayList<>(List.of("-proc:none", "--release", "17", "-d", folder.toString()));
        for (Change change : Stream.of(breaks(), harmless(), Stream.of(ADAPTER))
                .flatMap(Function.identity())
                .toList()) {
            Path file =
                    Files.createDirectories(folder.resolve(change.packageName)).resolve("Api.java");
            Files.writeString(
                    file,
                    "package %s; import java.util.List; public class Api { %s }"
                            .formatted(change.packageName, side.apply(change)));
            javac.add(file.toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, javac.toArray(String[]::new)))
                .isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            return new ApiListing(ApiReader.read("m", folder, loader));
        }
    }
}
