package dev.fermata.suspension;

import static dev.fermata.error.Localizable.text;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Sets;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Assignees;
import dev.fermata.identity.Directory;
import dev.fermata.internal.approval.form.Schemas;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Limits;
import dev.fermata.json.Json;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rules for every level of an approval: who is excluded, and what a decision must or may carry. Immutable, so one
 * constant can serve all of a company's approvals.
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public final class ApprovalRules {
    private enum Flag {
        EXCLUDE_INITIATOR,
        FORBID_OVERRIDES,
        SIGN_IN,
        COMMENT_TO_REJECT,
        ALLOW_INITIATOR
    }

    private static final ApprovalRules NONE = new ApprovalRules(null, null, null, null, null);

    @JsonProperty
    private final Set<Flag> flags;

    @JsonProperty
    private final @Nullable Assignees excluded;

    @JsonProperty
    private final Json form;

    @JsonProperty
    private final List<String> editable;

    @JsonProperty
    private final Json payloadSchema;

    @JsonCreator
    private ApprovalRules(
            @JsonProperty("flags") @Nullable Set<Flag> flags,
            @JsonProperty("excluded") @Nullable Assignees excluded,
            @JsonProperty("form") @Nullable Json form,
            @JsonProperty("editable") @Nullable List<String> editable,
            @JsonProperty("payloadSchema") @Nullable Json payloadSchema) {
        this.flags = Sets.immutableEnumSet(requireNonNullElse(flags, Set.<Flag>of()));
        if (this.flags.containsAll(Set.of(Flag.EXCLUDE_INITIATOR, Flag.ALLOW_INITIATOR))) {
            throw new InvalidInputException(text("value.initiatorBothWays"));
        }
        this.excluded = excluded == null || excluded.isEmpty() ? null : excluded;
        this.form = requireNonNullElse(form, Json.NULL);
        this.editable = editable == null ? List.of() : List.copyOf(editable);
        this.payloadSchema = requireNonNullElse(payloadSchema, Json.NULL);
    }

    /**
     * The defaults: the initiator votes only where they are asked by name, nobody else is excluded, an admin may
     * override, and a decision is a verdict with an optional comment.
     */
    public static ApprovalRules none() {
        return NONE;
    }

    /**
     * Excludes these people too. An exclusion takes precedence over every permission: they cannot decide as members of
     * a group, as delegates or substitutes, after an escalation or as admins, and nobody decides for them. Excluding a
     * group needs a {@link Directory}.
     */
    public ApprovalRules excluding(Assignees people) {
        requireNonNull(people, "people");
        return new ApprovalRules(
                flags, excluded == null ? people : excluded.and(people), form, editable, payloadSchema);
    }

    /**
     * Excludes whoever started the execution, or its parent, even where they are asked by name. It is an error if the
     * start named nobody.
     */
    public ApprovalRules excludingInitiator() {
        return with(Flag.EXCLUDE_INITIATOR);
    }

    /** Lets the initiator vote like anyone else: through a group, as a delegate or a substitute, and as an admin. */
    public ApprovalRules allowingInitiator() {
        return with(Flag.ALLOW_INITIATOR);
    }

    /** No admin may decide in the voters' place, change the voters or the deadline, or name a substitute for one. */
    public ApprovalRules forbiddingOverrides() {
        return with(Flag.FORBID_OVERRIDES);
    }

    /**
     * A mail's link is not enough to see or decide the request: it leads to the sign-in page. Excluding a group has
     * this effect too.
     */
    public ApprovalRules requiringSignIn() {
        return with(Flag.SIGN_IN);
    }

    /** A rejection needs a comment. */
    public ApprovalRules requiringCommentToReject() {
        return with(Flag.COMMENT_TO_REJECT);
    }

    /**
     * Each person who approves fills in a form, whose answers must fit this JSON Schema.
     *
     * @throws InvalidInputException if the schema is not valid, or refers to anything outside itself
     */
    public ApprovalRules withForm(Json schema) {
        return new ApprovalRules(
                flags, excluded, Schemas.checked(text("value.subject.form"), schema), editable, payloadSchema);
    }

    /**
     * Lets a person change these fields of the payload as they approve, and no others. A field keeps its JSON type.
     *
     * @param fields dotted paths, such as {@code amount} or {@code lines.0.price}
     */
    public ApprovalRules withEditable(String... fields) {
        Checks.range(text("value.subject.editableCount"), fields.length, 1, Limits.EDITABLE_FIELDS);
        List<String> paths = Stream.of(fields)
                .map(field -> Checks.key(text("value.subject.editableField"), field))
                .distinct()
                .toList();
        return new ApprovalRules(flags, excluded, form, paths, payloadSchema);
    }

    /**
     * The payload must fit this JSON Schema as a whole after each edit, and when it is resubmitted.
     *
     * @throws InvalidInputException if the schema is not valid, or refers to anything outside itself
     */
    public ApprovalRules withPayloadSchema(Json schema) {
        return new ApprovalRules(
                flags, excluded, form, editable, Schemas.checked(text("value.subject.payloadSchema"), schema));
    }

    /** These rules without a form, editable fields or a payload schema, as they apply to a confirmation. */
    public ApprovalRules withoutFormOrEdits() {
        return new ApprovalRules(flags, excluded, null, null, null);
    }

    public Optional<Assignees> excluded() {
        return Optional.ofNullable(excluded);
    }

    public boolean excludesInitiator() {
        return flags.contains(Flag.EXCLUDE_INITIATOR);
    }

    public boolean allowsInitiator() {
        return flags.contains(Flag.ALLOW_INITIATOR);
    }

    public boolean forbidsOverrides() {
        return flags.contains(Flag.FORBID_OVERRIDES);
    }

    public boolean requiresSignIn() {
        return flags.contains(Flag.SIGN_IN);
    }

    public boolean requiresCommentToReject() {
        return flags.contains(Flag.COMMENT_TO_REJECT);
    }

    public Optional<Json> form() {
        return Optional.of(form).filter(schema -> !schema.equals(Json.NULL));
    }

    public List<String> editable() {
        return editable;
    }

    public Optional<Json> payloadSchema() {
        return Optional.of(payloadSchema).filter(schema -> !schema.equals(Json.NULL));
    }

    private ApprovalRules with(Flag flag) {
        return new ApprovalRules(Sets.union(flags, Set.of(flag)), excluded, form, editable, payloadSchema);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ApprovalRules that
                && flags.equals(that.flags)
                && Objects.equals(excluded, that.excluded)
                && form.equals(that.form)
                && editable.equals(that.editable)
                && payloadSchema.equals(that.payloadSchema);
    }

    @Override
    public int hashCode() {
        return Objects.hash(flags, excluded, form, editable, payloadSchema);
    }
}
