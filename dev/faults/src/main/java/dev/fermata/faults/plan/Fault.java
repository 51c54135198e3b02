package dev.fermata.faults.plan;

import dev.fermata.faults.cluster.Instances;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * One fault of a plan.
 *
 * @param index which instance it targets, if it targets one
 * @param seed decides its length and its other details
 */
public record Fault(Kind kind, int index, long seed) {
    public enum Kind {
        KILL,
        FREEZE,
        SKEW,
        STOP,
        CRASH,
        READ_ONLY,
        CUT_BEFORE,
        CUT_DURING,
        CUT_AFTER;

        public boolean targetsInstance() {
            return this == KILL || this == FREEZE || this == SKEW;
        }

        /** As in the ledger and on the command line. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Rounds that have each kind once, in a seeded order. */
    public static List<Fault> plan(long seed, int count, List<Kind> kinds) {
        Random random = new Random(seed);
        List<Fault> plan = new ArrayList<>();
        while (plan.size() < count) {
            List<Kind> round = new ArrayList<>(kinds);
            Collections.shuffle(round, random);
            round.forEach(kind -> plan.add(new Fault(kind, random.nextInt(Instances.COUNT), random.nextLong())));
        }
        return plan.subList(0, count);
    }
}
