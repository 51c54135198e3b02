package dev.fermata.internal.approval.ballot;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Assigns a different person to as many quorum places as possible: maximum bipartite matching by augmenting paths. The
 * result does not depend on the order of the votes.
 */
final class QuorumMatching {
    private final List<Set<String>> candidates;
    private final Map<String, Integer> placeOf = new HashMap<>();

    private QuorumMatching(List<Set<String>> candidates) {
        this.candidates = candidates;
    }

    /** The most places that can be filled, given who could take each. */
    static int filled(List<Set<String>> candidates) {
        QuorumMatching matching = new QuorumMatching(candidates);
        for (int place = 0; place < candidates.size(); place++) {
            matching.fill(place, new HashSet<>());
        }
        return matching.placeOf.size();
    }

    private boolean fill(int place, Set<String> tried) {
        for (String person : candidates.get(place)) {
            Integer taken = placeOf.get(person);
            if (tried.add(person) && (taken == null || fill(taken, tried))) {
                placeOf.put(person, place);
                return true;
            }
        }
        return false;
    }
}
