package dev.fermata.server.internal.webhook;

import static dev.fermata.error.Localizable.text;

import dev.fermata.error.InvalidInputException;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import java.util.HashSet;
import java.util.Set;

/** The names of one server's webhooks. */
public final class WebhookNames {
    private static final int MAX_WEBHOOKS = 100;

    private final Set<String> names = new HashSet<>();

    /** Throws {@link InvalidInputException} if the name is taken or there are too many. */
    public void add(String name) {
        Checks.range(text("server.subject.webhookCount"), names.size() + 1, 1, MAX_WEBHOOKS);
        if (!names.add(name)) {
            throw new InvalidInputException(text("server.webhookNameTaken", Text.quote(name)));
        }
    }
}
