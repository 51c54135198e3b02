package dev.fermata.checks.messages;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Texts and their uses. Each method lists what breaks one rule. */
record Catalogue(List<Entry> entries, List<Usage> usages) {
    List<String> missingEntries() {
        return usages.stream()
                .flatMap(usage -> usage.codes().stream()
                        .filter(code -> entries.stream().noneMatch(entry -> Usage.matches(code, entry)))
                        .map(code -> usage.location() + " " + code))
                .toList();
    }

    List<String> unusedEntries() {
        return codes(entries.stream().filter(entry -> usages.stream().noneMatch(usage -> usage.uses(entry))));
    }

    List<String> entriesInTheWrongFile() {
        return codes(entries.stream().filter(entry -> !entry.code().startsWith(entry.subject() + ".")));
    }

    List<String> duplicateEntries() {
        return entries.stream().collect(groupingBy(Entry::code)).entrySet().stream()
                .filter(code -> code.getValue().size() > 1)
                .map(code -> code.getKey())
                .toList();
    }

    List<String> subjectsInTwoModules() {
        return entries.stream().collect(groupingBy(Entry::subject, mapping(Entry::module, toSet()))).entrySet().stream()
                .filter(subject -> subject.getValue().size() > 1)
                .map(subject -> subject.getKey())
                .toList();
    }

    List<String> malformedPatterns() {
        return codes(entries.stream().filter(entry -> !entry.isParsable() || entry.hasLoneApostrophe()));
    }

    List<String> wrongArguments() {
        return usages.stream()
                .filter(usage -> !argumentsFit(usage))
                .map(usage -> usage.location() + " " + usage.codes().get(0))
                .toList();
    }

    /** Where a call has several codes, some of them may leave out the last arguments. */
    private boolean argumentsFit(Usage usage) {
        List<Entry> used =
                entries.stream().filter(usage::uses).filter(Entry::isParsable).toList();
        int given = usage.isNumber().size();
        return used.stream().mapToInt(Entry::argumentCount).max().orElse(given) == given
                && IntStream.range(0, given)
                        .filter(index -> !usage.isNumber().get(index))
                        .noneMatch(index -> used.stream().anyMatch(entry -> entry.needsNumberAt(index)));
    }

    private static List<String> codes(Stream<Entry> entries) {
        return entries.map(Entry::code).toList();
    }
}
