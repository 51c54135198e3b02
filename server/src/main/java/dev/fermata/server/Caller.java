package dev.fermata.server;

import static java.util.Objects.requireNonNull;

import dev.fermata.error.InvalidInputException;
import dev.fermata.identity.Actor;
import dev.fermata.internal.text.Checks;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Who sent a request, and the one tenant that the request can reach. Immutable. */
public final class Caller {
    private final String tenant;
    private final Actor actor;

    private Caller(String tenant, Actor actor) {
        this.tenant = tenant;
        this.actor = actor;
    }

    /**
     * An actor within a tenant, such as {@link dev.fermata.Tenant#DEFAULT}.
     *
     * @throws InvalidInputException if the tenant's name is empty or longer than 255 bytes
     */
    public static Caller of(String tenant, Actor actor) {
        return new Caller(Checks.key("tenant", tenant), requireNonNull(actor, "actor"));
    }

    public String tenant() {
        return tenant;
    }

    public Actor actor() {
        return actor;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Caller that && tenant.equals(that.tenant) && actor.equals(that.actor);
    }

    @Override
    public int hashCode() {
        return Objects.hash(tenant, actor);
    }

    @Override
    public String toString() {
        return actor + " of " + tenant;
    }
}
