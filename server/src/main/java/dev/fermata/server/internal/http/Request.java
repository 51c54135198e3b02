package dev.fermata.server.internal.http;

import dev.fermata.Tenant;
import dev.fermata.error.Localizable;
import dev.fermata.error.NotAllowedException;
import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.json.JsonBinding;
import dev.fermata.internal.text.Text;
import io.javalin.http.Context;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request from an authenticated caller. It reaches the engine only through that caller's tenant. */
public final class Request {
    private record NoFields() {}

    private final Context context;
    private final Tenant tenant;
    private final Actor actor;
    private final Query query;

    Request(Context context, Tenant tenant, Actor actor, Query query) {
        this.context = context;
        this.tenant = tenant;
        this.actor = actor;
        this.query = query;
    }

    public Tenant tenant() {
        return tenant;
    }

    public Actor actor() {
        return actor;
    }

    public Query query() {
        return query;
    }

    /** Refuses a caller without the role. The denial is given the caller's quoted id. */
    public void requireRole(Role role, Function<String, Localizable> denial) {
        if (!actor.hasRole(role)) {
            throw new NotAllowedException(denial.apply(Text.quote(actor.id())));
        }
    }

    /** See {@link UrlParts#id}. */
    public UUID id(Function<String, Localizable> notFound) {
        return UrlParts.id(context, notFound);
    }

    /** The decoded value of a placeholder in the path. */
    public String pathPart(String placeholder) {
        return context.pathParam(placeholder);
    }

    /** Reads the body as a record whose fields may all be null. An empty body is an object without fields. */
    public <T> T body(Class<T> type) {
        return JsonBinding.readInput(Body.readObject(context.req()), type);
    }

    /** Runs the action with the body's key, or else that of the {@link IdempotencyKey} header, or else null. */
    public <T> T withKey(@Nullable String inBody, Function<@Nullable String, T> action) {
        return inBody == null ? IdempotencyKey.apply(context, action) : action.apply(inBody);
    }

    /** The reply that a failure would get, for a route that continues after it. */
    public Reply replyTo(Throwable failure) {
        return ExceptionMapper.replyTo(failure, context);
    }

    /** Refuses a body that has any field, since it would have no effect. */
    public void requireEmptyBody() {
        body(NoFields.class);
    }
}
