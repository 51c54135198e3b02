package dev.fermata.server.internal.web.inbox;

import static dev.fermata.error.Localizable.text;

import dev.fermata.Tenant;
import dev.fermata.error.InvalidFieldsException;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;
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
import dev.fermata.server.internal.web.page.PageCall;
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

/** A request's page and its decision form, for a user who is signed in or holds a mail link. */
public final class RequestPage {
    private final PageCall call;
    private final String tenant;
    private final Suspensions suspensions;
    private final Actor actor;
    private final Suspension suspension;
    private final String formPath;
    private final boolean isSignedIn;
    private final Map<String, Localizable> errors = new HashMap<>();

    /**
     * A page for a mail link. It offers only the decision, and shows the result in its reply, because the link stops
     * working afterwards.
     *
     * @param suspension one that the actor may see
     * @param formPath where the form is posted; that route calls {@link #decide}
     */
    public RequestPage(PageCall call, Tenant tenant, Actor actor, Suspension suspension, String formPath) {
        this(call, tenant, actor, suspension, formPath, false);
    }

    private RequestPage(
            PageCall call, Tenant tenant, Actor actor, Suspension suspension, String formPath, boolean isSignedIn) {
        if (suspension.voting().isEmpty()) {
            throw new NotFoundException(notFound(suspension.id()));
        }
        this.call = call;
        this.tenant = tenant.name();
        this.suspensions = tenant.suspensions();
        this.actor = actor;
        this.suspension = suspension;
        this.formPath = formPath;
        this.isSignedIn = isSignedIn;
    }

    /** The page of the request in the path, with all actions, for the signed-in user. */
    static RequestPage of(PageCall call) {
        UUID id = call.id(RequestPage::notFound);
        Suspension suspension = call.tenant()
                .suspensions()
                .find(id, call.actor())
                .orElseThrow(() -> new NotFoundException(notFound(id)));
        return new RequestPage(call, call.tenant(), call.actor(), suspension, path(id), true);
    }

    public static String path(UUID suspensionId) {
        return "/requests/" + suspensionId;
    }

    static Localizable notFound(Object id) {
        return text("inbox.request.notFound", id);
    }

    public Reply show() {
        return call.render("inbox/request", view(suspension, FormValues.NONE));
    }

    /** Records the posted decision, or the correction of a request that was returned. */
    public Reply decide() {
        FormValues form = call.form();
        String comment = form.text("comment").orElse(null);
        if (form.has("resubmit")) {
            return act(
                    text("inbox.action.resubmitted"),
                    (api, id) -> collectingErrors(
                            editForm(suspension).controls(),
                            () -> api.resubmit(
                                    id,
                                    actor,
                                    editForm(suspension).readPayload(form).orElse(null),
                                    comment)));
        }
        Verdict verdict = EnumNames.parse(Verdict.class, form.typed("verdict"));
        return attempt(after -> OutcomeTexts.accepted(verdict, after), () -> {
            DecisionRequest request = request(verdict, form).withComment(comment);
            return collectingErrors(editForm(suspension).controls(), () -> suspensions.decide(request, actor));
        });
    }

    /** Runs an action. If it is refused, the page is shown again with the reason and with what was typed. */
    Reply act(Localizable success, BiFunction<Suspensions, UUID, ActionResult> change) {
        return attempt(after -> success, () -> change.apply(suspensions, suspension.id()));
    }

    private Reply attempt(Function<Suspension, Localizable> success, Supplier<ActionResult> change) {
        ActionResult result;
        try {
            result = change.get();
        } catch (InvalidInputException | NotAllowedException e) {
            boolean allMarked = e instanceof InvalidFieldsException fields
                    && fields.errors().size() <= errors.size();
            return refuse(
                    e instanceof NotAllowedException ? 403 : 422,
                    suspension,
                    allMarked ? text("inbox.refused.markedFields") : e.localizable());
        }
        if (!result.isAccepted()) {
            return refuse(409, result.suspension(), OutcomeTexts.refusal(result));
        }
        Banner banner = Banner.success(success.apply(result.suspension()));
        return isSignedIn
                ? call.redirect(formPath, banner)
                : call.render(200, "inbox/request", view(result.suspension(), FormValues.NONE), banner);
    }

    private Reply refuse(int status, Suspension current, Localizable reason) {
        return call.render(
                status,
                "inbox/request",
                view(current, call.form()),
                Banner.problem(text("inbox.nothingRecorded", reason)));
    }

    private DecisionRequest request(Verdict verdict, FormValues form) {
        DecisionRequest request = DecisionRequest.of(suspension.id(), verdict).withPayloadDigest(form.typed("digest"));
        request = form.text("onBehalfOf").map(request::withOnBehalfOf).orElse(request);
        request = isSignedIn && form.has("override") ? request.asOverride() : request.asVoteOnly();
        // A late or stale decision is refused as such, so errors in its fields must not come first.
        boolean isCurrent = suspension.status() == SuspensionStatus.PENDING
                && form.typed("digest").equals(suspension.payloadDigest());
        if (verdict != Verdict.APPROVED || !isCurrent) {
            return request;
        }
        request = answerForm()
                .map(schema -> collectingErrors(schema.controls(), () -> schema.read(form)))
                .map(request::withAnswers)
                .orElse(request);
        PayloadForm editForm = editForm(suspension);
        return collectingErrors(editForm.controls(), () -> editForm.readEdits(form))
                .map(request::withEdits)
                .orElse(request);
    }

    /** Runs the work, and keeps each field error that it throws for the control that the error is about. */
    private <T> T collectingErrors(List<Control> controls, Supplier<T> work) {
        try {
            return work.get();
        } catch (InvalidFieldsException e) {
            e.localizableErrors()
                    .forEach((path, problems) -> controls.stream()
                            .filter(control -> control.covers(path))
                            .forEach(control -> errors.putIfAbsent(
                                    control.name(),
                                    problems.stream()
                                            .reduce((first, next) -> text("entry.twoErrors", first, next))
                                            .orElseThrow())));
            throw e;
        }
    }

    private Optional<SchemaForm> answerForm() {
        return suspension.voting().orElseThrow().rules().form().map(SchemaForm::new);
    }

    private static PayloadForm editForm(Suspension suspension) {
        Voting voting = suspension.voting().orElseThrow();
        return voting.isCorrection()
                ? PayloadForm.ofWhole(suspension.payload())
                : PayloadForm.ofFields(suspension.payload(), voting.rules().editable());
    }

    private RequestView view(Suspension current, FormValues typed) {
        PageRequest events = PageRequest.first(Limits.PAGE_ITEMS);
        return new RequestView(
                current,
                current.voting().orElseThrow(),
                actor,
                call.site().instance().allowedActions(tenant, current, actor),
                suspensions.history(
                        current.id(),
                        call.query().text("cursor").map(events::after).orElse(events)),
                answerForm().map(SchemaForm::controls).orElse(List.of()),
                editForm(current).controls(),
                formPath,
                isSignedIn,
                typed,
                errors);
    }
}
