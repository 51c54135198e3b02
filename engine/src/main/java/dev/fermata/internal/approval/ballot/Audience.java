package dev.fermata.internal.approval.ballot;

import static com.google.common.collect.ImmutableSet.toImmutableSet;

import com.google.common.collect.Sets;
import dev.fermata.suspension.InboxQuery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rights of {@link VotingRights} in a form that an index can serve. A suspension is filed under
 * <em>principals</em>, and carries <em>marks</em> for those whom it does not wait for. A person's inbox is what is
 * filed under one of their principals, and has none of that principal's marks.
 */
public final class Audience {
    private static final String USER = "u:";
    private static final String GROUP = "g:";
    private static final String DELEGATE = "d:";
    /** Someone who may only read it. */
    private static final String READER = "r:";

    private static final String EXCLUDED = "x:";
    private static final String EXCLUDED_GROUP = "xg:";
    private static final String ANY_GROUP_EXCLUDED = "xg";
    private static final String SPENT = "s:";
    private static final String DELEGATED = "away:";
    /** A delegate who has no vote left to cast as one. */
    private static final String IDLE = "idle:";
    /** Nobody can stand in. */
    private static final String IN_PERSON = "in-person";

    private static final String NO_OVERRIDES = "no-overrides";

    /** One part of an inbox. */
    public record Section(String principal, List<String> unlessMarked) {}

    private Audience() {}

    /** The principals that a suspension is filed under. */
    public static Set<String> principals(@Nullable LevelVoters levelVoters, Stream<String> readers) {
        Set<String> principals = new LinkedHashSet<>();
        if (levelVoters != null) {
            levelVoters.ask().users().forEach(user -> principals.add(USER + user));
            if (levelVoters.isFixed()) {
                levelVoters.voters().forEach(user -> principals.add(USER + user));
            } else {
                levelVoters.ask().groups().forEach(group -> principals.add(GROUP + group));
            }
            levelVoters
                    .ballot()
                    .delegations()
                    .forEach(given -> principals.add(DELEGATE + given.delegate().id()));
        }
        readers.filter(user -> !principals.contains(USER + user)).forEach(user -> principals.add(READER + user));
        return principals;
    }

    public static List<String> marks(LevelVoters levelVoters) {
        Ballot ballot = levelVoters.ballot();
        Eligibility eligibility = ballot.roll();
        List<String> marks = new ArrayList<>();
        if (ballot.correction()) {
            marks.add(IN_PERSON);
        } else {
            eligibility.excludedUsers().forEach(user -> marks.add(EXCLUDED + Identities.fold(user)));
            eligibility.excludedGroups().forEach(group -> marks.add(EXCLUDED_GROUP + Identities.fold(group)));
            eligibility.removed().forEach(user -> marks.add(SPENT + Identities.fold(user)));
            if (eligibility.initiator() != null
                    && levelVoters.ask().users().stream().noneMatch(eligibility::isInitiator)) {
                marks.add(EXCLUDED + Identities.fold(eligibility.initiator()));
            }
            if (!eligibility.excludedGroups().isEmpty()) {
                marks.add(ANY_GROUP_EXCLUDED);
            }
            if (eligibility.exclusionIncomplete()) {
                marks.add(IN_PERSON);
            }
        }
        for (Vote vote : ballot.votes()) {
            marks.add(SPENT + Identities.fold(vote.voter().id()));
            vote.decision().actor().ifPresent(user -> marks.add(SPENT + Identities.fold(user)));
        }
        List<Ballot.Delegation> usable =
                ballot.delegations().stream().filter(levelVoters::isUsable).toList();
        usable.forEach(given -> marks.add(DELEGATED + given.voter().id()));
        Sets.difference(delegatesOf(ballot.delegations()), delegatesOf(usable)).forEach(user -> marks.add(IDLE + user));
        if (eligibility.overridesForbidden()) {
            marks.add(NO_OVERRIDES);
        }
        return marks;
    }

    /** The principals of all that a person may read in their own name. */
    public static List<String> readableBy(Person person) {
        return Stream.concat(
                        Stream.of(USER, DELEGATE, READER).map(kind -> kind + person.id()),
                        person.groups().stream().map(group -> GROUP + group))
                .toList();
    }

    public static List<Section> shelves(ActingUser actingUser, InboxQuery.Source source) {
        Person person = actingUser.person();
        List<String> own = marksOf(actingUser, DELEGATED + person.id());
        return switch (source) {
            case OWN -> List.of(new Section(USER + person.id(), own));
            case GROUPS ->
                person.groups().stream()
                        .map(group -> new Section(GROUP + group, own))
                        .toList();
            case OTHERS ->
                Stream.concat(
                                Stream.of(new Section(DELEGATE + person.id(), marksOf(actingUser, IDLE + person.id()))),
                                actingUser.mandates().stream()
                                        .flatMap(representation -> shelves(actingUser, representation)))
                        .toList();
        };
    }

    /** Whether a pending suspension is in the party's inbox. */
    public static boolean waitsFor(LevelVoters levelVoters, ActingUser actingUser) {
        Set<String> principals = principals(levelVoters, Stream.empty());
        Set<String> marks = Set.copyOf(marks(levelVoters));
        return Stream.of(InboxQuery.Source.values())
                .flatMap(source -> shelves(actingUser, source).stream())
                .anyMatch(section -> principals.contains(section.principal())
                        && Collections.disjoint(marks, section.unlessMarked()));
    }

    private static Set<String> delegatesOf(List<Ballot.Delegation> delegations) {
        return delegations.stream().map(given -> given.delegate().id()).collect(toImmutableSet());
    }

    private static Stream<Section> shelves(ActingUser substitute, ActingUser.Representation representation) {
        Person absent = representation.absent();
        List<String> marks = new ArrayList<>(marksOf(substitute, IN_PERSON));
        marks.addAll(marksOf(absent, representation.standIn().usersInChain().flatMap(user -> marks(EXCLUDED, user))));
        if (representation.standIn().isNamedByAdmin()) {
            marks.add(NO_OVERRIDES);
        }
        return Stream.concat(
                        Stream.of(USER + absent.id()), absent.groups().stream().map(group -> GROUP + group))
                .map(principal -> new Section(principal, marks));
    }

    private static List<String> marksOf(ActingUser actingUser, String more) {
        return marksOf(
                actingUser.person(),
                actingUser.unknownGroups() ? Stream.of(more, ANY_GROUP_EXCLUDED) : Stream.of(more));
    }

    private static List<String> marksOf(Person person, Stream<String> more) {
        return Stream.of(
                        marks(EXCLUDED, person.id()),
                        marks(SPENT, person.id()),
                        person.groups().stream().flatMap(group -> marks(EXCLUDED_GROUP, group)),
                        more)
                .flatMap(Function.identity())
                .toList();
    }

    /** Marks are written folded, but those that 0.1.0 stored have the id as it was given. */
    private static Stream<String> marks(String kind, String id) {
        return Stream.of(kind + Identities.fold(id), kind + id).distinct();
    }
}
