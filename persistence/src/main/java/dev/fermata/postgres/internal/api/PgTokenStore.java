package dev.fermata.postgres.internal.api;

import static dev.fermata.postgres.internal.schema.Tables.API_TOKEN;

import dev.fermata.identity.Actor;
import dev.fermata.identity.Role;
import dev.fermata.internal.addon.store.TokenStore;
import dev.fermata.internal.store.Ids;
import dev.fermata.internal.text.EnumNames;
import dev.fermata.page.Page;
import dev.fermata.page.PageRequest;
import dev.fermata.postgres.internal.sql.Database;
import dev.fermata.postgres.internal.sql.Paging;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.SQLDialect;
import org.jooq.SelectJoinStep;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The digests of API tokens, and whom each stands for. */
public record PgTokenStore(Database database) implements TokenStore {
    private static final Field<Instant> NOW = DSL.field(DSL.name("now"), API_TOKEN.CREATED_AT.getDataType());
    private static final Paging<Row> PAGES = new Paging<>(
            "tokens", PgTokenStore::row, row -> row.get(API_TOKEN.ID).toString());

    @Override
    public UUID insert(String digest, String tenant, Actor holder, String label, @Nullable Duration lifetime) {
        UUID id = Ids.next();
        String[] roles = Arrays.stream(Role.values())
                .filter(holder::hasRole)
                .map(EnumNames::of)
                .toArray(String[]::new);
        database.run(sql -> sql.insertInto(API_TOKEN)
                .set(API_TOKEN.ID, id)
                .set(API_TOKEN.DIGEST, digest)
                .set(API_TOKEN.TENANT, tenant)
                .set(API_TOKEN.ACTOR, holder.id())
                .set(API_TOKEN.GROUPS, holder.groups().toArray(String[]::new))
                .set(API_TOKEN.UNKNOWN_GROUPS, holder.hasUnknownGroups())
                .set(API_TOKEN.ROLES, roles)
                .set(API_TOKEN.LABEL, label)
                .set(API_TOKEN.CREATED_AT, database.now())
                .set(
                        API_TOKEN.EXPIRES_AT,
                        lifetime == null ? DSL.castNull(API_TOKEN.EXPIRES_AT) : database.after(lifetime))
                .execute());
        return id;
    }

    @Override
    public Optional<Row> find(String digest) {
        return database.run(
                sql -> select(sql).where(API_TOKEN.DIGEST.eq(digest)).fetchOptional(PgTokenStore::row));
    }

    @Override
    public <T> Page<T> list(String tenant, PageRequest page, Function<Row, T> view) {
        Condition older = PAGES.after(page, id -> API_TOKEN.ID.lt(UUID.fromString(id)));
        return PAGES.read(
                        database,
                        page,
                        rows -> select(DSL.using(SQLDialect.POSTGRES))
                                .where(API_TOKEN.TENANT.eq(tenant), older)
                                .orderBy(API_TOKEN.ID.desc())
                                .limit(rows))
                .map(view);
    }

    @Override
    public boolean revoke(String tenant, UUID id) {
        int rows = database.run(sql -> sql.update(API_TOKEN)
                .set(API_TOKEN.REVOKED_AT, DSL.coalesce(API_TOKEN.REVOKED_AT, database.now()))
                .where(API_TOKEN.TENANT.eq(tenant), API_TOKEN.ID.eq(id))
                .execute());
        return rows > 0;
    }

    private SelectJoinStep<Record> select(DSLContext sql) {
        return sql.select(API_TOKEN.fields()).select(database.now().as(NOW)).from(API_TOKEN);
    }

    private static Row row(Record row) {
        Actor holder = Actor.of(row.get(API_TOKEN.ACTOR)).withGroups(row.get(API_TOKEN.GROUPS));
        holder = row.get(API_TOKEN.UNKNOWN_GROUPS) ? holder.withUnknownGroups() : holder;
        for (String role : row.get(API_TOKEN.ROLES)) {
            // A role that only a newer release knows grants nothing here.
            holder = EnumNames.find(Role.class, role).map(holder::withRole).orElse(holder);
        }
        return new Row(
                row.get(API_TOKEN.ID),
                row.get(API_TOKEN.TENANT),
                holder,
                row.get(API_TOKEN.LABEL),
                row.get(API_TOKEN.CREATED_AT),
                Optional.ofNullable(row.get(API_TOKEN.EXPIRES_AT)),
                Optional.ofNullable(row.get(API_TOKEN.REVOKED_AT)),
                row.get(NOW));
    }
}
