package dev.fermata.server.internal.api;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.approval.ballot.QuorumJson;
import dev.fermata.json.Json;
import dev.fermata.server.internal.privacy.Delegations;
import dev.fermata.suspension.ApprovalRules;
import dev.fermata.suspension.Voting;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rules and the state of a vote. Lists of people are for admins: they can be long, and reveal the directory. */
record VotingView(
        int round,
        Json quorum,
        boolean tolerateRejections,
        int approvalsNeeded,
        int approvalsMissing,
        List<DecisionView> votes,
        Map<String, String> delegates,
        @Nullable String claimedBy,
        @Nullable Instant claimedUntil,
        @Nullable Instant nextReminderAt,
        boolean returnable,
        boolean correction,
        boolean forbidOverrides,
        boolean requireCommentToReject,
        boolean requireSignIn,
        @Nullable Json form,
        List<String> editable,
        @Nullable Json payloadSchema,
        boolean excludesCaller,
        @Nullable People people) {

    record People(@Nullable List<String> voters, List<String> excludedUsers, List<String> removedUsers) {
        static People of(Voting voting) {
            return new People(
                    voting.voters().map(People::sorted).orElse(null),
                    sorted(voting.excludedUsers()),
                    sorted(voting.removedUsers()));
        }

        private static List<String> sorted(Set<String> users) {
            return users.stream().sorted().toList();
        }
    }

    static VotingView of(Voting voting, Actor reader) {
        ApprovalRules rules = voting.rules();
        boolean admin = reader.hasRole(Role.ADMIN);

        return new VotingView(
                voting.round(),
                QuorumJson.write(voting.quorum()),
                voting.quorum().toleratesRejections(),
                voting.approvalsNeeded(),
                voting.approvalsMissing(),
                voting.votes().stream().map(DecisionView::of).toList(),
                Delegations.shownTo(reader, voting),
                voting.claimedBy().orElse(null),
                voting.claimedUntil().orElse(null),
                voting.nextReminderAt().orElse(null),
                voting.isReturnable(),
                voting.isCorrection(),
                rules.forbidsOverrides(),
                rules.requiresCommentToReject(),
                rules.requiresSignIn(),
                rules.form().orElse(null),
                rules.editable(),
                rules.payloadSchema().orElse(null),
                voting.exclusionOf(reader).isPresent(),
                admin ? People.of(voting) : null);
    }
}
