package dev.fermata.server.internal.web.page;

import dev.fermata.identity.Role;
import dev.fermata.server.Caller;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What every template knows besides its own page.
 *
 * @param caller null without a session
 * @param csrf goes into each form by the template {@code csrf}
 * @param notice the outcome of the last action
 */
public record PageFrame(
        @Nullable Caller caller,
        String csrf,
        String path,
        FormValues query,
        @Nullable Banner notice) {
    public boolean isAdmin() {
        return caller != null && caller.actor().hasRole(Role.ADMIN);
    }

    /** This page's address, with one parameter changed. An empty value removes it. */
    public String with(String parameter, String value) {
        return path + query.with(Map.of(parameter, value));
    }

    /** Like {@link #with}, for a filter, which makes the cursor useless. */
    public String firstPageWith(String filter, String value) {
        return path + query.with(Map.of(filter, value, "cursor", ""));
    }
}
