package dev.fermata.benchmarks.engine;

import com.zaxxer.hikari.HikariDataSource;
import dev.fermata.benchmarks.database.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.flowable.common.engine.api.delegate.event.AbstractFlowableEventListener;
import org.flowable.common.engine.api.delegate.event.FlowableEngineEntityEvent;
import org.flowable.common.engine.api.delegate.event.FlowableEvent;
import org.flowable.common.engine.api.delegate.event.FlowableEventListener;
import org.flowable.common.engine.impl.cfg.TransactionState;
import org.flowable.common.engine.impl.history.HistoryLevel;
import org.flowable.common.engine.impl.persistence.StrongUuidGenerator;
import org.flowable.engine.ProcessEngine;
import org.flowable.engine.delegate.DelegateExecution;
import org.flowable.engine.delegate.JavaDelegate;
import org.flowable.engine.impl.cfg.StandaloneProcessEngineConfiguration;
import org.flowable.job.service.impl.asyncexecutor.AsyncJobExecutorConfiguration;
import org.flowable.task.api.Task;

/** Flowable, tuned for throughput. A step is an async service task, the approval a user task with a boundary timer. */
final class FlowableEngine implements Engine {
    /** With the others' pool its job threads and the clients deadlock. */
    private static final int LARGER_POOL_SIZE = 32;

    private static final int JOB_THREADS = 8;
    private static final int JOBS_AN_ACQUISITION = 512;
    private static final Duration WAIT = Duration.ofMillis(100);

    private final Trips trips;
    private final HikariDataSource pool;
    private final ProcessEngine engine;
    private final Map<String, Trip> roundTripsByProcess = new ConcurrentHashMap<>();

    FlowableEngine(Database database, Trips trips) {
        this.trips = trips;
        pool = database.pool(LARGER_POOL_SIZE);
        StandaloneProcessEngineConfiguration config = new StandaloneProcessEngineConfiguration();
        config.setDataSource(pool);
        config.setDatabaseSchemaUpdate("true");
        config.setHistoryLevel(HistoryLevel.AUDIT);
        config.setIdGenerator(new StrongUuidGenerator());
        config.setDisableIdmEngine(true);
        config.setDisableEventRegistry(true);
        config.setAsyncExecutorActivate(true);
        config.setAsyncExecutorCorePoolSize(JOB_THREADS);
        config.setAsyncExecutorMaxPoolSize(JOB_THREADS);
        tune(config.getAsyncExecutorConfiguration());
        config.setBeans(Map.of("before", (JavaDelegate) this::before, "after", (JavaDelegate) this::after));
        config.setTypedEventListeners(Map.of(
                "TASK_CREATED", List.of(onCommit(this::asked)),
                "PROCESS_COMPLETED", List.of(onCommit(this::ended))));
        engine = config.buildProcessEngine();
        engine.getRepositoryService()
                .createDeployment()
                .addClasspathResource("dev/fermata/benchmarks/engine/workflows.bpmn20.xml")
                .deploy();
    }

    private static void tune(AsyncJobExecutorConfiguration jobs) {
        jobs.setGlobalAcquireLockEnabled(true);
        jobs.setMaxAsyncJobsDuePerAcquisition(JOBS_AN_ACQUISITION);
        jobs.setMaxTimerJobsPerAcquisition(JOBS_AN_ACQUISITION);
        jobs.setDefaultAsyncJobAcquireWaitTime(WAIT);
        jobs.setDefaultTimerJobAcquireWaitTime(WAIT);
        jobs.setDefaultQueueSizeFullWaitTime(WAIT);
        jobs.setAsyncJobsGlobalLockPollRate(WAIT);
        jobs.setTimerLockPollRate(WAIT);
    }

    @Override
    public void start(Trip trip) {
        engine.getRuntimeService().startProcessInstanceByKey("roundTrip", Long.toString(trip.number()));
    }

    @Override
    public void approve(Trip trip, String approval) {
        engine.getTaskService().complete(approval);
    }

    @Override
    public void startTimed(Trip trip, Instant deadline) {
        // Transient, so that Flowable need not store and later delete a variable.
        engine.getRuntimeService()
                .createProcessInstanceBuilder()
                .processDefinitionKey("timed")
                .businessKey(Long.toString(trip.number()))
                .transientVariable("deadline", deadline)
                .start();
    }

    @Override
    public Counts.Queries queries() {
        return new Counts.Queries(
                "select count(*) from act_ru_task",
                "select count(*) from act_hi_taskinst where end_time_ is not null and delete_reason_ is null",
                "select count(*) from act_hi_actinst where act_type_ = 'serviceTask' and end_time_ is not null",
                "select count(*) from act_hi_procinst where end_time_ is not null");
    }

    @Override
    public void close() {
        engine.close();
        pool.close();
    }

    private void before(DelegateExecution execution) {
        roundTripsByProcess.put(execution.getProcessInstanceId(), trips.get(number(execution)));
    }

    private void after(DelegateExecution execution) {
        trips.resume(number(execution));
    }

    private void asked(FlowableEngineEntityEvent event) {
        Trip trip = roundTripsByProcess.get(event.getProcessInstanceId());
        if (trip != null) {
            trip.asked().complete(((Task) event.getEntity()).getId());
        }
    }

    private void ended(FlowableEngineEntityEvent event) {
        Trip trip = roundTripsByProcess.remove(event.getProcessInstanceId());
        if (trip != null) {
            trip.ended().complete(null);
        }
    }

    private static long number(DelegateExecution execution) {
        return Long.parseLong(execution.getProcessInstanceBusinessKey());
    }

    private static FlowableEventListener onCommit(Consumer<FlowableEngineEntityEvent> action) {
        AbstractFlowableEventListener listener = new AbstractFlowableEventListener() {
            @Override
            public void onEvent(FlowableEvent event) {
                action.accept((FlowableEngineEntityEvent) event);
            }

            @Override
            public boolean isFailOnException() {
                return true;
            }
        };
        listener.setOnTransaction(TransactionState.COMMITTED.name());
        return listener;
    }
}
