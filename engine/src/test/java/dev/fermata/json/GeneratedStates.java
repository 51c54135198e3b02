package dev.fermata.json;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the Java source of random state types, and of expressions that make values of them. */
final class GeneratedStates {
    /** A type as it is declared, and a supply of expressions for its values. */
    record Type(String name, Supplier<String> value) {}

    private record Field(String name, Type type) {}

    private final Random random;
    private final StringBuilder declarations = new StringBuilder();
    private int classes;
    private boolean lossy;

    GeneratedStates(long seed) {
        random = new Random(seed);
    }

    /**
     * A class {@code States} whose {@code all()} gives triples: a state, its declared class, and whether it holds a
     * subclass that its declared type does not know, and so cannot be stored.
     */
    String source(int types, int valuesEach) {
        StringBuilder methods = new StringBuilder();
        List<String> calls = new ArrayList<>();
        for (int t = 0; t < types; t++) {
            Type type = declared(2);
            for (int v = 0; v < valuesEach; v++) {
                lossy = false;
                String value = type.value().get();
                String method = "v" + calls.size() + "()";
                methods.append("static Object[] %s { return new Object[] {%s, %s.class, %s}; }%n"
                        .formatted(method, value, type.name(), lossy));
                calls.add(method);
            }
        }
        return """
                import java.math.*; import java.time.*; import java.util.*;
                public class States {
                  enum Colour { RED, GREEN { } }
                  static class Base { int a = 1; }
                  static class Derived extends Base { int b = 2; }
                  %s %s
                  public static Object[][] all() { return new Object[][] {%s}; }
                }""".formatted(declarations, methods, String.join(", ", calls));
    }

    private Type any(int depth) {
        int kind = depth == 0 ? 0 : random.nextInt(8);
        return kind < 3 ? scalar() : kind < 6 ? container(depth - 1) : declared(depth - 1);
    }

    // spotless:off
    private Type scalar() {
        return pick(List.of(
                oneOf("String", "\"\"", "\"null\"", "\"12\"", "\"\\0\\\"\\n\\ud83d\"", "(String) null"),
                oneOf("Integer", "0", "Integer.MIN_VALUE", "(Integer) null"),
                oneOf("Long", "5L", "Long.MAX_VALUE"),
                oneOf("Double", "0.1", "-0.0", "1e300", "Double.NaN", "Double.MIN_VALUE", "Double.NEGATIVE_INFINITY"),
                oneOf("Float", "0.1f", "-0.0f", "3.4e38f"),
                oneOf("Character", "'a'", "'7'", "' '"),
                oneOf("BigDecimal", "new BigDecimal(\"1.50\")", "new BigDecimal(\"1E+3\")", "BigDecimal.TEN", "new BigDecimal(\"0.00\")"),
                oneOf("BigInteger", "BigInteger.ONE", "BigInteger.TEN.pow(30)"),
                oneOf("Instant", "Instant.EPOCH", "Instant.ofEpochSecond(-5, 123456789)"),
                oneOf("ZonedDateTime", "ZonedDateTime.parse(\"2027-10-31T02:30+01:00[Europe/Berlin]\")"),
                oneOf("OffsetDateTime", "OffsetDateTime.parse(\"2027-03-01T10:00+05:30\")"),
                oneOf("Duration", "Duration.ofNanos(-1)", "Duration.ofDays(400)"),
                oneOf("UUID", "new UUID(1, 2)"),
                oneOf("byte[]", "new byte[] {0}", "new byte[] {-1, 0}"),
                oneOf("Colour", "Colour.RED", "Colour.GREEN"),
                oneOf("Number", "(Number) 1", "(Number) 1L", "(Number) 1.0", "(Number) BigDecimal.ONE"),
                oneOf("Object", "(Object) 5L", "(Object) \"5\"", "(Object) 0.5f", "(Object) (-0.0)", "(Object) LocalDate.EPOCH",
                        "(Object) List.of(1, 1L)", "(Object) Map.of(\"@type\", 2.0)", "(Object) Set.of('c')", "(Object) Month.MAY"),
                new Type("Base", this::base)));
    }
    // spotless:on

    private String base() {
        boolean derived = random.nextInt(3) == 0;
        lossy |= derived;
        return derived ? "(Base) new Derived()" : "new Base()";
    }

    private Type container(int depth) {
        Type member = any(depth);
        String of = member.name();
        Supplier<String> one = member.value();
        Supplier<String> some =
                () -> Stream.generate(one).limit(random.nextInt(3)).collect(joining(", "));
        Supplier<String> list = () -> "Arrays.<%s>asList(%s)".formatted(of, some.get());
        Type key = pick(List.of(oneOf("String", "\"@type\""), oneOf("Long", "7L"), oneOf("Colour", "Colour.RED")));
        return pick(List.of(
                new Type("List<" + of + ">", list),
                new Type("Set<" + of + ">", () -> "new HashSet<%s>(%s)".formatted(of, list.get())),
                new Type("HashSet<" + of + ">", () -> "new HashSet<%s>(%s)".formatted(of, list.get())),
                of.startsWith("Optional")
                        ? member
                        : new Type(
                                "Optional<" + of + ">", () -> "Optional.<%s>ofNullable(%s)".formatted(of, one.get())),
                new Type(
                        "Map<" + key.name() + ", " + of + ">",
                        () -> "Collections.<%s, %s>singletonMap(%s, %s)"
                                .formatted(key.name(), of, key.value().get(), one.get()))));
    }

    private Type declared(int depth) {
        if (random.nextInt(4) > 0) {
            return concrete(depth, "");
        }
        String name = "T" + classes++;
        declarations.append("sealed interface ").append(name).append(" {}\n");
        List<Type> members = List.of(concrete(depth, "implements " + name), concrete(depth, "implements " + name));
        return new Type(name, () -> "(" + name + ") " + pick(members).value().get());
    }

    private Type concrete(int depth, String parent) {
        String name = "T" + classes++;
        List<Field> fields = IntStream.range(0, random.nextInt(5))
                .mapToObj(i -> new Field("f" + i, random.nextInt(4) == 0 ? primitive() : any(depth)))
                .toList();
        List<Field> parameters = new ArrayList<>(fields);
        int style = random.nextInt(3);
        if (style > 0) {
            Collections.shuffle(parameters, random);
        }
        String list =
                parameters.stream().map(f -> f.type().name() + " " + f.name()).collect(joining(", "));
        StringBuilder members = new StringBuilder();
        for (Field field : fields) {
            String type = field.type().name();
            members.append("private %s %s %s; ".formatted(style == 1 ? "final" : "", type, field.name()));
            if (random.nextBoolean()) {
                members.append("public %s getF%s() { return %s; } "
                        .formatted(type, field.name().substring(1), field.name()));
            }
        }
        String assignments =
                fields.stream().map(f -> "this.%s = %1$s;".formatted(f.name())).collect(joining());
        String noArguments = style == 2 && !fields.isEmpty() ? "private " + name + "() {}" : "";
        declarations.append(
                style == 0
                        ? "record %s(%s) %s {}%n".formatted(name, list, parent)
                        : "static final class %s %s { %s %1$s(%s) { %s } %s }%n"
                                .formatted(name, parent, members, list, assignments, noArguments));
        return new Type(
                name,
                () -> parameters.stream()
                        .map(f -> f.type().value().get())
                        .collect(joining(", ", "new " + name + "(", ")")));
    }

    private Type primitive() {
        return pick(List.of(
                oneOf("long", "0L", "-1L", "Long.MIN_VALUE"),
                oneOf("double", "0.0", "-0.0", "2.0E-3"),
                oneOf("boolean", "true", "false")));
    }

    private Type oneOf(String name, String... values) {
        return new Type(name, () -> pick(List.of(values)));
    }

    private <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }
}
