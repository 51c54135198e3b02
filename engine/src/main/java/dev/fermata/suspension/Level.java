package dev.fermata.suspension;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Assignees;

/** One level of an approval: who is asked, and until when. Immutable. */
public final class Level {
    private final Assignees ask;
    private final Expiry expiry;

    private Level(Assignees ask, Expiry expiry) {
        this.ask = ask;
        this.expiry = expiry;
    }

    /**
     * Asks these people until the expiry.
     *
     * @throws InvalidInputException if either is null
     */
    @JsonCreator
    public static Level of(@JsonProperty("ask") Assignees ask, @JsonProperty("expiry") Expiry expiry) {
        if (ask == null || expiry == null) {
            throw new InvalidInputException(ask == null ? "There is nobody to ask." : "There is no expiry.");
        }
        return new Level(ask, expiry);
    }

    @JsonProperty
    public Assignees ask() {
        return ask;
    }

    @JsonProperty
    public Expiry expiry() {
        return expiry;
    }
}
