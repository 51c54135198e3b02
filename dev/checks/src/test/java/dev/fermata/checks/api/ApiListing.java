package dev.fermata.checks.api;

import static dev.fermata.checks.api.Declaration.Modifier.ABSTRACT;
import static dev.fermata.checks.api.Declaration.Modifier.IMPLEMENTABLE;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A public API as text: a line for each type, and indented below it a line for each supertype and member. Whatever is
 * not marked protected is public.
 */
record ApiListing(List<Type> types) {
    private static final String INDENT = "    ";

    record Type(Declaration header, List<Declaration> members) {
        private Stream<String> brokenBy(Type today) {
            List<String> breaks = new ArrayList<>();
            header.brokenBy(today.header).ifPresent(breaks::add);
            for (Declaration member : members) {
                today.find(member)
                        .map(member::brokenBy)
                        .orElse(Optional.of("is gone or changed"))
                        .ifPresent(problem -> breaks.add(member.signature() + " " + problem));
            }
            if (header.is(IMPLEMENTABLE)) {
                today.members.stream()
                        .filter(member -> member.is(ABSTRACT) && find(member).isEmpty())
                        .forEach(member -> breaks.add(member.signature() + " is new and abstract"));
            }
            return breaks.stream();
        }

        private Optional<Declaration> find(Declaration wanted) {
            return members.stream()
                    .filter(member -> member.signature().equals(wanted.signature()))
                    .findAny();
        }
    }

    static ApiListing parse(String text) {
        List<Type> types = new ArrayList<>();
        for (String line : text.lines().filter(each -> !each.isBlank()).toList()) {
            if (line.startsWith(INDENT)) {
                types.get(types.size() - 1).members.add(Declaration.parse(line));
            } else {
                types.add(new Type(Declaration.parse(line), new ArrayList<>()));
            }
        }
        return new ApiListing(types);
    }

    /** Each way in which today's API could stop a program for this one from compiling or linking. */
    List<String> brokenBy(ApiListing today) {
        return types.stream()
                .flatMap(type -> today.types.stream()
                        .filter(other -> other.header.signature().equals(type.header.signature()))
                        .findAny()
                        .map(type::brokenBy)
                        .orElseGet(() -> Stream.of("is gone or changed"))
                        .map(problem -> type.header.signature() + ": " + problem))
                .toList();
    }

    /** Sorted, so that the listings of two releases can be compared with diff. */
    @Override
    public String toString() {
        return types.stream()
                .sorted(comparing(type -> type.header.signature()))
                .map(type -> type.header
                        + type.members.stream()
                                .sorted(comparing(Declaration::signature))
                                .map(member -> "\n" + INDENT + member)
                                .collect(joining()))
                .collect(joining("\n\n"));
    }
}
