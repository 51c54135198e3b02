package dev.fermata.internal.api;

import dev.fermata.internal.store.Transaction;
import dev.fermata.schedule.Schedules;
import org.jspecify.annotations.Nullable;

/** Makes a tenant's view of the schedules. They start executions through this package, so it cannot know them. */
public interface TenantSchedules {
    Schedules of(String tenant, @Nullable Transaction joined);
}
