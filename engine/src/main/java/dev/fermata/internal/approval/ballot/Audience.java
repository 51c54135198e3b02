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
 * {@link VotingRights} in a form that an index can serve. A suspension is indexed under <em>principals</em>: the users,
 * groups and delegates who may see it. It also carries <em>marks</em>, which name those whom it does not wait for. A
 * user's inbox is the suspensions under any of their principals, less those with a mark that applies to them.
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
    private static final String NO_VOTE_LEFT = "s:";
    private static final String DELEGATED = "away:";
    /** A delegate none of whose delegations can still be used. */
    private static final String IDLE_DELEGATE = "idle:";
    /** No substitute may vote. */
    private static final String IN_PERSON = "in-person";

    private static final String NO_OVERRIDES = "no-overrides";

    /** One part of an inbox: the suspensions under a principal that have none of these marks. */
    public record Section(String principal, List<String> unlessMarked) {}

    private Audience() {}

    /** The principals that a suspension is indexed under. */
    public static Set<String> principals(@Nullable LevelVoters voters, Stream<String> readers) {
        Set<String> principals = new LinkedHashSet<>();
        if (voters != null) {
            voters.ask().users().forEach(user -> principals.add(USER + user));
            if (voters.isFixed()) {
                voters.voters().forEach(user -> principals.add(USER + user));
            } else {
                voters.ask().groups().forEach(group -> principals.add(GROUP + group));
            }
            voters.ballot()
                    .delegations()
                    .forEach(delegation ->
                            principals.add(DELEGATE + delegation.delegate().id()));
        }
        readers.filter(user -> !principals.contains(USER + user)).forEach(user -> principals.add(READER + user));
        return principals;
    }

    public static List<String> marks(LevelVoters voters) {
        Ballot ballot = voters.ballot();
        Eligibility eligibility = ballot.eligibility();
        List<String> marks = new ArrayList<>();
        if (ballot.correction()) {
            marks.add(IN_PERSON);
        } else {
            eligibility.excludedUsers().forEach(user -> marks.add(EXCLUDED + Identities.fold(user)));
            eligibility.excludedGroups().forEach(group -> marks.add(EXCLUDED_GROUP + Identities.fold(group)));
            eligibility.removed().forEach(user -> marks.add(NO_VOTE_LEFT + Identities.fold(user)));
            if (eligibility.initiator() != null && voters.ask().users().stream().noneMatch(eligibility::isInitiator)) {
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
            marks.add(NO_VOTE_LEFT + Identities.fold(vote.voter().id()));
            vote.decision().actor().ifPresent(user -> marks.add(NO_VOTE_LEFT + Identities.fold(user)));
        }
        List<Ballot.Delegation> usable =
                ballot.delegations().stream().filter(voters::isUsable).toList();
        usable.forEach(delegation -> marks.add(DELEGATED + delegation.voter().id()));
        Sets.difference(delegatesOf(ballot.delegations()), delegatesOf(usable))
                .forEach(user -> marks.add(IDLE_DELEGATE + user));
        if (eligibility.overridesForbidden()) {
            marks.add(NO_OVERRIDES);
        }
        return marks;
    }

    /** The principals of the suspensions that a person may read without representing anyone. */
    public static List<String> readableBy(Person person) {
        return Stream.concat(
                        Stream.of(USER, DELEGATE, READER).map(kind -> kind + person.id()),
                        person.groups().stream().map(group -> GROUP + group))
                .toList();
    }

    public static List<Section> sections(ActingUser actingUser, InboxQuery.Source source) {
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
                                Stream.of(new Section(
                                        DELEGATE + person.id(), marksOf(actingUser, IDLE_DELEGATE + person.id()))),
                                actingUser.representations().stream()
                                        .flatMap(representation -> sections(actingUser, representation)))
                        .toList();
        };
    }

    /** Whether a pending suspension is in the user's inbox. */
    public static boolean waitsFor(LevelVoters voters, ActingUser actingUser) {
        Set<String> principals = principals(voters, Stream.empty());
        Set<String> marks = Set.copyOf(marks(voters));
        return Stream.of(InboxQuery.Source.values())
                .flatMap(source -> sections(actingUser, source).stream())
                .anyMatch(section -> principals.contains(section.principal())
                        && Collections.disjoint(marks, section.unlessMarked()));
    }

    private static Set<String> delegatesOf(List<Ballot.Delegation> delegations) {
        return delegations.stream()
                .map(delegation -> delegation.delegate().id())
                .collect(toImmutableSet());
    }

    private static Stream<Section> sections(ActingUser substitute, ActingUser.Representation representation) {
        Person absent = representation.absent();
        List<String> marks = new ArrayList<>(marksOf(substitute, IN_PERSON));
        marks.addAll(
                marksOf(absent, representation.represented().usersInChain().flatMap(user -> marks(EXCLUDED, user))));
        if (representation.represented().isNamedByAdmin()) {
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
                        marks(NO_VOTE_LEFT, person.id()),
                        person.groups().stream().flatMap(group -> marks(EXCLUDED_GROUP, group)),
                        more)
                .flatMap(Function.identity())
                .toList();
    }

    /** Marks hold the folded id, but those that 0.1.0 stored hold the id as it was given. */
    private static Stream<String> marks(String kind, String id) {
        return Stream.of(kind + Identities.fold(id), kind + id).distinct();
    }
}
