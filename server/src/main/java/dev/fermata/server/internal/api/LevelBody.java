package dev.fermata.server.internal.api;

import static dev.fermata.server.internal.http.Fields.checked;

import dev.fermata.internal.addon.shared.QuorumJson;
import dev.fermata.json.Json;
import dev.fermata.server.internal.http.Fields;
import dev.fermata.suspension.Level;
import dev.fermata.suspension.Quorum;
import org.jspecify.annotations.Nullable;

/** One level of an approval, as it was sent. */
record LevelBody(
        @Nullable PeopleBody ask,
        @Nullable Json timeout,
        @Nullable Json quorum,
        @Nullable Boolean tolerateRejections,
        @Nullable Json remindAfter,
        @Nullable Json remindEvery,
        @Nullable Boolean keepPeople,
        @Nullable Boolean keepVotes) {

    /** The prefix is this object's path in the request's body, for error messages. */
    Level toLevel(String prefix, DurationReader durations) {
        Quorum needed = Fields.given(quorum)
                .map(json -> checked(prefix + "quorum", () -> QuorumJson.read(json)))
                .orElse(Quorum.anyOne());
        Level level = Level.of(PeopleBody.toAssignees(prefix + "ask", ask), durations.get(prefix + "timeout", timeout))
                .withQuorum(Fields.isSet(tolerateRejections) ? needed.toleratingRejections() : needed);
        level = durations
                .find(prefix + "remindAfter", remindAfter)
                .map(level::withRemindAfter)
                .orElse(level);
        level = durations
                .find(prefix + "remindEvery", remindEvery)
                .map(level::withRemindEvery)
                .orElse(level);
        level = Fields.isSet(keepPeople) ? level.keepingPeople() : level;
        return Fields.isSet(keepVotes) ? level.keepingVotes() : level;
    }
}
