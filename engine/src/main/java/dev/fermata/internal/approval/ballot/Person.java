package dev.fermata.internal.approval.ballot;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import java.util.Set;

/** Someone, with the groups that they are known to be in. */
public record Person(String id, Set<String> groups) {
    public Person {
        groups = ImmutableSortedSet.copyOf(groups);
    }

    /** For storing: forgets the groups that have no bearing on the vote. */
    public Person within(Set<String> relevant) {
        return new Person(id, Sets.intersection(groups, relevant));
    }
}
