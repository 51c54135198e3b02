package dev.fermata.internal.approval.ballot;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import java.util.Set;

/** A user, with the groups that they are known to be in. */
public record Person(String id, Set<String> groups) {
    public Person {
        groups = ImmutableSortedSet.copyOf(groups);
    }

    /** Drops the groups that do not affect the vote, so that they are not stored. */
    public Person within(Set<String> relevant) {
        return new Person(id, Sets.intersection(groups, relevant));
    }
}
