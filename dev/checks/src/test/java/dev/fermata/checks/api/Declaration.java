package dev.fermata.checks.api;

import static java.util.stream.Collectors.joining;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One line of an API listing: a type, one of its supertypes, or a member.
 *
 * @param signature must stay exactly as it is, while the modifiers may change in one direction
 */
record Declaration(Set<Modifier> modifiers, String signature) {
    enum Modifier {
        /** The type is for users to implement, so it may gain no abstract method. */
        IMPLEMENTABLE(true, false),
        PROTECTED(false, true),
        STATIC(false, false),
        ABSTRACT(false, true),
        SEALED(false, true),
        FINAL(false, true),
        VARARGS(true, false);

        private final boolean mayBeAdded;
        private final boolean mayBeRemoved;

        Modifier(boolean mayBeAdded, boolean mayBeRemoved) {
            this.mayBeAdded = mayBeAdded;
            this.mayBeRemoved = mayBeRemoved;
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Declaration parse(String line) {
        Set<Modifier> modifiers = EnumSet.noneOf(Modifier.class);
        String rest = line.strip();
        for (Modifier modifier : Modifier.values()) {
            if (rest.startsWith(modifier.word() + " ")) {
                modifiers.add(modifier);
                rest = rest.substring(modifier.word().length() + 1);
            }
        }
        return new Declaration(modifiers, rest);
    }

    boolean is(Modifier modifier) {
        return modifiers.contains(modifier);
    }

    /** How today's declaration of the same signature breaks the users of this one, if it does. */
    Optional<String> brokenBy(Declaration today) {
        return Stream.of(Modifier.values())
                .filter(modifier -> is(modifier) != today.is(modifier))
                .filter(modifier -> !(is(modifier) ? modifier.mayBeRemoved : modifier.mayBeAdded))
                .map(modifier -> (is(modifier) ? "is no longer " : "is now ") + modifier.word())
                .findFirst();
    }

    @Override
    public String toString() {
        return modifiers.stream()
                        .sorted()
                        .map(modifier -> modifier.word() + " ")
                        .collect(joining())
                + signature;
    }
}
