package dev.fermata.server.internal.api;

import dev.fermata.json.Json;
import dev.fermata.server.internal.http.Fields;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Verdict;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A decision, as it was sent. */
record DecisionBody(
        @Nullable String comment,
        @Nullable Json answers,
        @Nullable Json edits,
        @Nullable String payloadDigest,
        @Nullable Boolean override,
        @Nullable String onBehalfOf) {

    /** The prefix is this object's path in the request's body, for error messages. */
    DecisionRequest toRequest(String prefix, UUID id, Verdict verdict) {
        DecisionRequest request = DecisionRequest.of(id, verdict);
        request = Fields.isSet(override) ? request.asOverride() : request;
        request = Fields.applied(prefix + "comment", comment, request, DecisionRequest::withComment);
        request = Fields.applied(prefix + "answers", answers, request, DecisionRequest::withAnswers);
        request = Fields.applied(prefix + "edits", edits, request, DecisionRequest::withEdits);
        request = Fields.applied(
                prefix + "payloadDigest",
                payloadDigest,
                request,
                (before, digest) -> before.withPayloadDigest(digest.strip()));
        return Fields.applied(prefix + "onBehalfOf", onBehalfOf, request, DecisionRequest::withOnBehalfOf);
    }
}
