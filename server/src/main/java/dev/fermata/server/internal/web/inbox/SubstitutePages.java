package dev.fermata.server.internal.web.inbox;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Substitution;
import dev.fermata.page.Page;
import dev.fermata.server.internal.http.Reply;
import dev.fermata.server.internal.web.page.Banner;
import dev.fermata.server.internal.web.page.FormValues;
import dev.fermata.server.internal.web.page.PageRequestContext;
import dev.fermata.server.internal.web.page.PageRouter;

/** Naming a substitute, and ending a substitution. */
public final class SubstitutePages {
    private static final String PATH = "/substitutions";

    public record Listing(Page<Substitution> substitutions, FormValues typed) {}

    private SubstitutePages() {}

    public static void addTo(PageRouter router) {
        router.get(PATH, context -> context.render("inbox/substitutes", listing(context, FormValues.NONE)));
        router.post(PATH, SubstitutePages::name);
        router.post(PATH + "/{id}/end", context -> {
            context.tenant().substitutions().end(context.id("substitution"), context.actor());
            return context.redirect(PATH, Banner.done("The substitution is over."));
        });
    }

    private static Reply name(PageRequestContext context) {
        FormValues form = context.form();
        try {
            Substitution named = context.tenant()
                    .substitutions()
                    .name(
                            context.actor(),
                            form.text("absent").orElse(context.actor().id()),
                            form.required("substitute", "Substitute"),
                            form.time("from").orElse(null),
                            form.requiredTime("until", "Until"))
                    .value();
            return context.redirect(PATH, Banner.done(named.substitute() + " stands in for " + named.absent() + "."));
        } catch (InvalidInputException e) {
            return context.render(
                    422,
                    "inbox/substitutes",
                    listing(context, form),
                    Banner.problem("Nothing was recorded. " + e.getMessage()));
        }
    }

    private static Listing listing(PageRequestContext context, FormValues typed) {
        return new Listing(context.tenant().substitutions().list(context.actor(), context.page()), typed);
    }
}
