package dev.fermata.internal.definition;

import dev.fermata.internal.json.JsonText;

/** All that the voters of an approval see of the state. The payload is JSON. */
public record Shown(String title, String payload) {
    /** The order of fields and the spelling of numbers make no difference. */
    public boolean isSameAs(Shown other) {
        return title.equals(other.title)
                && (payload.equals(other.payload) || JsonText.digest(payload).equals(JsonText.digest(other.payload)));
    }
}
