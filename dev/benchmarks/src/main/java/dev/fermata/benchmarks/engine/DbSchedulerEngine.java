package dev.fermata.benchmarks.engine;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import com.zaxxer.hikari.HikariDataSource;
import dev.fermata.benchmarks.database.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;

/** db-scheduler, which has no workflows: a timed execution is a task whose handler commits one row. */
final class DbSchedulerEngine implements Engine {
    private static final String TABLES = """
            create table scheduled_tasks (
              task_name text not null, task_instance text not null, task_data bytea,
              execution_time timestamptz not null, picked boolean not null, picked_by text,
              last_success timestamptz, last_failure timestamptz, consecutive_failures int,
              last_heartbeat timestamptz, version bigint not null, priority smallint,
              primary key (task_name, task_instance));
            create index on scheduled_tasks (execution_time);
            create index on scheduled_tasks (last_heartbeat);
            create table handled (task_instance text primary key)""";

    private final Trips trips;
    private final HikariDataSource pool;
    private final OneTimeTask<Void> task;
    private final Scheduler scheduler;

    DbSchedulerEngine(Database database, Trips trips) {
        this.trips = trips;
        database.sql().execute(TABLES);
        pool = database.pool(POOL_SIZE);
        task = Tasks.oneTime("timed").execute((instance, context) -> handle(instance.getId()));
        scheduler = Scheduler.create(pool, task)
                .threads(16)
                .pollUsingLockAndFetch(4.0, 20.0)
                .pollingInterval(Duration.ofMillis(100))
                .build();
        scheduler.start();
    }

    @Override
    public void start(Trip trip) {
        throw new UnsupportedOperationException("db-scheduler has no round trips");
    }

    @Override
    public void approve(Trip trip, String approval) {
        throw new UnsupportedOperationException("db-scheduler has no approvals");
    }

    @Override
    public void startTimed(Trip trip, Instant deadline) {
        scheduler.schedule(task.instance(Long.toString(trip.number())), deadline);
    }

    @Override
    public Counts.Queries queries() {
        return new Counts.Queries(
                "select count(*) from scheduled_tasks",
                "select 0",
                "select count(*) from handled",
                "select count(*) from handled left join scheduled_tasks using (task_instance) where task_name is null");
    }

    @Override
    public void close() {
        scheduler.stop();
        pool.close();
    }

    private void handle(String id) {
        trips.resume(Long.parseLong(id));
        try (Connection connection = pool.getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into handled values (?)")) {
            insert.setString(1, id);
            insert.executeUpdate();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
