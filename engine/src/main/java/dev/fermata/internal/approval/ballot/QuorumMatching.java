package dev.fermata.internal.approval.ballot;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives each seat a different person, as far as that can be done. Someone who could take two seats is moved to the
 * other when that frees one for a newcomer, so the result does not depend on the order of the votes.
 */
final class QuorumMatching {
    private final List<Set<String>> candidates;
    private final Map<String, Integer> seatOf = new HashMap<>();

    private QuorumMatching(List<Set<String>> candidates) {
        this.candidates = candidates;
    }

    /** The most seats that can be filled, given who could take each. */
    static int filled(List<Set<String>> candidates) {
        QuorumMatching matching = new QuorumMatching(candidates);
        for (int seat = 0; seat < candidates.size(); seat++) {
            matching.fill(seat, new HashSet<>());
        }
        return matching.seatOf.size();
    }

    private boolean fill(int seat, Set<String> tried) {
        for (String person : candidates.get(seat)) {
            Integer taken = seatOf.get(person);
            if (tried.add(person) && (taken == null || fill(taken, tried))) {
                seatOf.put(person, seat);
                return true;
            }
        }
        return false;
    }
}
