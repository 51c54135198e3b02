package dev.fermata.server.internal.web.inbox;

import static java.util.Objects.requireNonNullElse;

import dev.fermata.Tenant;
import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.identity.Actor;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.internal.text.Limits;
import dev.fermata.page.PageRequest;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.entry.Control;
import dev.fermata.server.internal.web.entry.PayloadForm;
import dev.fermata.server.internal.web.entry.SchemaForm;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.PageRequestContext;
import dev.fermata.suspension.ActionResult;
import dev.fermata.suspension.DecisionRequest;
import dev.fermata.suspension.Suspension;
import dev.fermata.suspension.SuspensionStatus;
import dev.fermata.suspension.Suspensions;
import dev.fermata.suspension.Verdict;
import dev.fermata.suspension.Voting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** A request's page and its decision form, for one person, however they were identified. */
public final class RequestPage {
    private final PageRequestContext context;
    private final Suspensions suspensions;
    private final Actor actor;
    private final Suspension suspension;
    private final String action;
    private final boolean complete;
    private final Map<String, String> errors = new HashMap<>();

    /**
     * A page that offers only the decision, and shows the outcome in its reply, as for a link that then dies.
     *
     * @param suspension one that the actor may see
     * @param action where the form is posted; that route calls {@link #decide}
     */
    public RequestPage(PageRequestContext context, Tenant tenant, Actor actor, Suspension suspension, String action) {
        this(context, tenant, actor, suspension, action, false);
    }

    private RequestPage(
            PageRequestContext context,
            Tenant tenant,
            Actor actor,
            Suspension suspension,
            String action,
            boolean complete) {
        if (suspension.voting().isEmpty()) {
            throw new NotFoundException("request", suspension.id());
        }
        this.context = context;
        this.suspensions = tenant.suspensions();
        this.actor = actor;
        this.suspension = suspension;
        this.action = action;
        this.complete = complete;
    }

    /** The page that the path names, with every action, for whoever is signed in. */
    static RequestPage of(PageRequestContext context) {
        UUID id = context.id("request");
        Suspension suspension = context.tenant()
                .suspensions()
                .find(id, context.actor())
                .orElseThrow(() -> new NotFoundException("request", id));
        return new RequestPage(context, context.tenant(), context.actor(), suspension, path(id), true);
    }

    public static String path(UUID suspensionId) {
        return "/requests/" + suspensionId;
    }

    public Reply show() {
        return context.render("inbox/request", view(suspension, FormValues.NONE));
    }

    /** Takes the posted decision, or the correction of a request that was returned. */
    public Reply decide() {
        FormValues form = context.form();
        String comment = form.text("comment").orElse(null);
        if (form.has("resubmit")) {
            return act(
                    "You resubmitted this request.",
                    (api, id) -> marking(
                            edits(suspension).controls(),
                            () -> api.resubmit(
                                    id,
                                    actor,
                                    edits(suspension).readPayload(form).orElse(null),
                                    comment)));
        }
        Verdict verdict = EnumNames.parse(Verdict.class, form.typed("verdict"));
        return attempt(after -> OutcomeTexts.accepted(verdict, after), () -> {
            DecisionRequest request = request(verdict, form).withComment(comment);
            return marking(edits(suspension).controls(), () -> suspensions.decide(request, actor));
        });
    }

    /** Runs an action. If it is refused, the page comes back with the reason and with what was typed. */
    Reply act(String done, BiFunction<Suspensions, UUID, ActionResult> change) {
        return attempt(after -> done, () -> change.apply(suspensions, suspension.id()));
    }

    private Reply attempt(Function<Suspension, String> done, Supplier<ActionResult> change) {
        ActionResult result;
        try {
            result = change.get();
        } catch (InvalidInputException | NotAllowedException e) {
            boolean marked = e instanceof InvalidFieldsException fields
                    && fields.errors().size() <= errors.size();
            return refuse(
                    e instanceof NotAllowedException ? 403 : 422,
                    suspension,
                    marked ? "Check the marked fields." : requireNonNullElse(e.getMessage(), ""));
        }
        if (!result.isAccepted()) {
            return refuse(409, result.suspension(), OutcomeTexts.refusal(result));
        }
        Banner banner = Banner.done(done.apply(result.suspension()));
        return complete
                ? context.redirect(action, banner)
                : context.render(200, "inbox/request", view(result.suspension(), FormValues.NONE), banner);
    }

    private Reply refuse(int status, Suspension now, String reason) {
        return context.render(
                status, "inbox/request", view(now, context.form()), Banner.problem("Nothing was recorded. " + reason));
    }

    private DecisionRequest request(Verdict verdict, FormValues form) {
        DecisionRequest request = DecisionRequest.of(suspension.id(), verdict).withPayloadDigest(form.typed("digest"));
        request = form.text("onBehalfOf").map(request::withOnBehalfOf).orElse(request);
        request = complete && form.has("override") ? request.asOverride() : request.asVoteOnly();
        // A decision that comes too late is told so, whatever is wrong with its fields.
        boolean isCurrent = suspension.status() == SuspensionStatus.PENDING
                && form.typed("digest").equals(suspension.payloadDigest());
        if (verdict != Verdict.APPROVED || !isCurrent) {
            return request;
        }
        request = answers()
                .map(schema -> marking(schema.controls(), () -> schema.read(form)))
                .map(request::withAnswers)
                .orElse(request);
        PayloadForm edits = edits(suspension);
        return marking(edits.controls(), () -> edits.readEdits(form))
                .map(request::withEdits)
                .orElse(request);
    }

    /** Notes beside each of these controls what the work finds wrong with it. */
    private <T> T marking(List<Control> controls, Supplier<T> work) {
        try {
            return work.get();
        } catch (InvalidFieldsException e) {
            e.errors()
                    .forEach((path, problems) -> controls.stream()
                            .filter(control -> control.owns(path))
                            .forEach(control -> errors.putIfAbsent(control.name(), String.join("; ", problems))));
            throw e;
        }
    }

    private Optional<SchemaForm> answers() {
        return suspension.voting().orElseThrow().rules().form().map(SchemaForm::new);
    }

    private static PayloadForm edits(Suspension of) {
        Voting voting = of.voting().orElseThrow();
        return voting.isCorrection()
                ? PayloadForm.ofWhole(of.payload())
                : PayloadForm.ofFields(of.payload(), voting.rules().editable());
    }

    private RequestView view(Suspension now, FormValues typed) {
        PageRequest events = PageRequest.first(Limits.PAGE_ITEMS);
        return new RequestView(
                now,
                now.voting().orElseThrow(),
                actor,
                OfferedActions.of(suspensions, now, actor),
                suspensions.history(
                        now.id(),
                        context.query().text("cursor").map(events::after).orElse(events)),
                answers().map(SchemaForm::controls).orElse(List.of()),
                edits(now).controls(),
                action,
                complete,
                typed,
                errors);
    }
}
