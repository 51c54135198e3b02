package dev.fermata.server.internal.webhook;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import java.util.HashSet;
import java.util.Set;

/** The names of one server's webhooks. */
public final class WebhookNames {
    private static final int MOST = 100;

    private final Set<String> names = new HashSet<>();

    /** Throws {@link InvalidInputException} if the name is taken or there are too many. */
    public void add(String name) {
        Checks.range("The number of webhooks", names.size() + 1, 1, MOST);
        if (!names.add(name)) {
            throw new InvalidInputException("There are two webhooks named " + Text.quote(name) + ".");
        }
    }
}
