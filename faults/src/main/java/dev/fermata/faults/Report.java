package dev.fermata.faults;

import dev.fermata.faults.check.Figures;
import dev.fermata.faults.check.Verdict;
import dev.fermata.faults.plan.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a run found, and whether that is a pass. */
record Report(Options options, List<Verdict> verdicts, Figures figures, Duration length) {
    private static final int HITS_OF_EACH_KIND = 10;
    private static final List<String> MUST_BE_SEEN = List.of(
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
        return violated().isEmpty() && (options.isLong ? shortfalls().isEmpty() : hasHitMostOfTheTime());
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
        return hasPassed()
                ? "No violation. It does not count as a long run."
                : "No violation, but most faults hit no work, so that shows nothing.";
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

    private boolean hasHitMostOfTheTime() {
        return 2 * figures.total().hit() >= figures.total().caused();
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
