package dev.fermata.server.internal.web.inbox;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Substitution;
import dev.fermata.page.Page;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.PageCall;
import dev.fermata.server.internal.web.page.PageRouter;

/** Naming a substitute, and ending a substitution. */
public final class SubstitutePages {
    private static final String PATH = "/substitutions";

    public record Listing(Page<Substitution> substitutions, FormValues typed) {}

    private SubstitutePages() {}

    public static void addTo(PageRouter router) {
        router.get(PATH, call -> call.render("inbox/substitutes", listing(call, FormValues.NONE)));
        router.post(PATH, SubstitutePages::name);
        router.post(PATH + "/{id}/end", call -> {
            call.tenant().substitutions().end(call.id(id -> text("notFound.substitution", id)), call.actor());
            return call.redirect(PATH, Banner.success(text("inbox.substitutes.ended")));
        });
    }

    private static Reply name(PageCall call) {
        FormValues form = call.form();
        try {
            Substitution named = call.tenant()
                    .substitutions()
                    .name(
                            call.actor(),
                            form.text("absent").orElse(call.actor().id()),
                            form.required("substitute", text("inbox.substitutes.substitute")),
                            form.time("from").orElse(null),
                            form.requiredTime("until", text("inbox.substitutes.until")))
                    .value();
            return call.redirect(
                    PATH, Banner.success(text("inbox.substitutes.named", named.substitute(), named.absent())));
        } catch (InvalidInputException e) {
            return call.render(
                    422,
                    "inbox/substitutes",
                    listing(call, form),
                    Banner.problem(text("inbox.nothingRecorded", e.localizable())));
        }
    }

    private static Listing listing(PageCall call, FormValues typed) {
        return new Listing(call.tenant().substitutions().list(call.actor(), call.page()), typed);
    }
}
