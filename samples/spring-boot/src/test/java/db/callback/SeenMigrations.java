package db.callback;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.flywaydb.core.api.callback.BaseCallback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;

/** A callback of the application's, in the package where Flyway finds it unasked. */
public class SeenMigrations extends BaseCallback {
    public static final Set<String> HISTORY_TABLES = ConcurrentHashMap.newKeySet();

    @Override
    public boolean supports(Event event, Context context) {
        return event == Event.AFTER_MIGRATE;
    }

    @Override
    public void handle(Event event, Context context) {
        HISTORY_TABLES.add(context.getConfiguration().getTable());
    }
}
