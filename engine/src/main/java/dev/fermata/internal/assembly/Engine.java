package dev.fermata.internal.assembly;

import dev.fermata.Fermata;
import dev.fermata.Health;
import dev.fermata.Tenant;
import dev.fermata.error.FermataException;
import dev.fermata.internal.api.Scope;
import dev.fermata.internal.api.TenantApi;
import dev.fermata.internal.background.Vitals;
import dev.fermata.internal.node.Presence;
import dev.fermata.internal.schedule.ScheduleJob;
import dev.fermata.internal.store.Storage;
import dev.fermata.internal.store.TokenStore;
import dev.fermata.internal.sweep.Sweep;
import dev.fermata.internal.text.Checks;
import dev.fermata.internal.text.Text;
import dev.fermata.suspension.SweepResult;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The one implementation of {@link Fermata}. */
@Singleton
final class Engine extends TenantApi implements Fermata {
    private record Report(Map<String, String> problems, Map<String, String> warnings) implements Health {}

    private final Scope.Parts parts;
    private final Storage storage;
    private final Sweep sweep;
    private final ScheduleJob schedules;
    private final Presence presence;
    private final Vitals vitals;
    private final Lifecycle lifecycle;
    private final Controls controls;
    private volatile boolean closing;

    @Inject
    Engine(
            Scope.Parts parts,
            Storage storage,
            Sweep sweep,
            ScheduleJob schedules,
            Presence presence,
            Vitals vitals,
            Lifecycle lifecycle,
            Controls controls) {
        super(new Scope(parts, DEFAULT, null));
        this.parts = parts;
        this.storage = storage;
        this.sweep = sweep;
        this.schedules = schedules;
        this.presence = presence;
        this.vitals = vitals;
        this.lifecycle = lifecycle;
        this.controls = controls;
    }

    Controls controls() {
        return controls;
    }

    TokenStore tokens() {
        return storage.tokens();
    }

    void open() {
        lifecycle.start();
    }

    @Override
    public Tenant tenant(String name) {
        return new TenantApi(new Scope(parts, Checks.key("tenant", name), null));
    }

    @Override
    public SweepResult sweep() {
        return sweep.run(null);
    }

    @Override
    public boolean unsubscribe(String name) {
        return storage.outbox().unsubscribe(Checks.name("The subscription's name", name));
    }

    @Override
    public Health health() {
        if (closing) {
            return new Report(Map.of("engine", "The engine is closed."), Map.of());
        }
        Map<String, String> problems = vitals.problems();
        Map<String, String> warnings = new TreeMap<>();
        try {
            storage.ping();
            schedules.warning().ifPresent(warning -> warnings.put("schedules", warning));
            presence.warning().ifPresent(warning -> warnings.put("versions", warning));
        } catch (FermataException e) {
            problems.put("database", Text.describe(e));
        }
        return new Report(Collections.unmodifiableMap(problems), Collections.unmodifiableMap(warnings));
    }

    @Override
    public void close() {
        closing = true;
        lifecycle.stop();
    }
}
