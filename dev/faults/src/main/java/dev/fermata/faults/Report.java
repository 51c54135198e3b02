package dev.fermata.faults;

import dev.fermata.faults.check.Figures;
import dev.fermata.faults.check.Verdict;
import dev.fermata.faults.plan.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** What a run found, and whether that is a pass. */
record Report(Options options, List<Verdict> verdicts, Figures figures, Duration length) {
    private static final int HITS_OF_EACH_KIND = 10;
    static final List<String> MUST_BE_SEEN = List.of(
            "Fenced writes",
            "Lost commit replies",
            "Races won by a decision",
            "Races won by an expiry",
            "Messages that came again after they were stored");

    boolean hasPassed() {
        Mutation without = options.without;
        if (without != null) {
            return violated().stream().anyMatch(verdict -> verdict.promise().equals(without.promise()));
        }
        return violated().isEmpty()
                && (options.isLong ? shortfalls().isEmpty() : missedWork().isEmpty());
    }

    String markdown() {
        StringBuilder text = new StringBuilder("| Fault | Caused | Hit work in flight |\n|---|--:|--:|\n");
        for (Fault.Kind kind : options.kinds) {
            Figures.Tally tally = figures.of(kind.toString());
            text.append(format("| `%s` | %,d | %,d |\n", kind, tally.caused(), tally.hit()));
        }
        text.append(format("\n| Seed %d, %d s | Count |\n|---|--:|\n", options.seed, length.toSeconds()));
        figures.counts().forEach((name, count) -> text.append(format("| %s | %,d |\n", name, count)));
        long violations = verdicts.stream().mapToLong(Verdict::violations).sum();
        text.append(format("| Violations of the %d checks | %,d |\n\n", verdicts.size(), violations));
        for (Verdict verdict : violated()) {
            text.append(format("- %s: %,d of \"%s\"\n", verdict.promise(), verdict.violations(), verdict.check()));
            verdict.examples().forEach(example -> text.append(format("  - `%s`\n", example)));
        }
        return text.append(violations == 0 ? "" : "\n")
                .append(hasPassed() ? "PASSED. " : "FAILED. ")
                .append(reason())
                .append('\n')
                .toString();
    }

    private String reason() {
        Mutation without = options.without;
        if (without != null) {
            return format(
                    "Without the %s check, \"%s\" was %sfound broken.",
                    without, without.promise(), hasPassed() ? "" : "not ");
        } else if (!violated().isEmpty()) {
            return "A promise was broken.";
        } else if (shortfalls().isEmpty()) {
            return "No violation, and it counts as a long run.";
        } else if (options.isLong) {
            return "No violation, but it does not count as a long run: " + String.join("; ", shortfalls()) + ".";
        }
        return missedWork()
                .map(how -> "No violation, but " + how + ", so that shows nothing.")
                .orElse("No violation. It does not count as a long run.");
    }

    /** What keeps it from counting as a long run. */
    private List<String> shortfalls() {
        List<String> missing = new ArrayList<>();
        require(missing, "Executions", figures.count("Executions"), Options.LONG_RUN_EXECUTIONS);
        require(missing, "Faults", figures.total().caused(), Options.LONG_RUN_FAULTS);
        for (Fault.Kind kind : Fault.Kind.values()) {
            require(missing, "Hits of " + kind, figures.of(kind.toString()).hit(), HITS_OF_EACH_KIND);
        }
        MUST_BE_SEEN.forEach(name -> require(missing, name, figures.count(name), 1));
        return missing;
    }

    /** Why even a short run shows nothing. It asks for little, since whether one fault hits is a matter of luck. */
    private Optional<String> missedWork() {
        if (2 * figures.total().hit() < figures.total().caused()) {
            return Optional.of("most faults hit no work");
        } else if (haveAllMissed(Fault.Kind::targetsInstance)) {
            return Optional.of("no fault of an instance hit work");
        } else if (haveAllMissed(kind -> !kind.targetsInstance())) {
            return Optional.of("no fault of the database hit work");
        }
        return Optional.empty();
    }

    private boolean haveAllMissed(Predicate<Fault.Kind> which) {
        Figures.Tally tally = options.kinds.stream()
                .filter(which)
                .map(kind -> figures.of(kind.toString()))
                .reduce(Figures.Tally.NONE, Figures.Tally::plus);
        return tally.caused() > 0 && tally.hit() == 0;
    }

    private List<Verdict> violated() {
        return verdicts.stream().filter(verdict -> verdict.violations() > 0).toList();
    }

    private static void require(List<String> missing, String what, long count, long minimum) {
        if (count < minimum) {
            missing.add(format("%s: %,d of %,d", what, count, minimum));
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
