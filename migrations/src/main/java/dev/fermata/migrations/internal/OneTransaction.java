package dev.fermata.migrations.internal;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Keeps all that Flyway does in one transaction. Flyway sets the session's search path and role between its
 * transactions. Behind a pooler those settings would leak to the connection's next user, and the scripts could run
 * in another schema.
 */
final class OneTransaction {
    private OneTransaction() {}

    /**
     * Commits if the work returns. The work's data source always returns the same connection, which ignores commits.
     */
    static <T> T run(DataSource dataSource, Function<DataSource, T> work) throws SQLException {
        try (Connection connection = dataSource.getConnection()) {
            boolean autoCommit = connection.getAutoCommit();
            connection.setAutoCommit(false);
            try {
                // Flyway puts the search path back, but leaves the user's name as the role where there was none.
                execute(connection, "select set_config('fermata.role', current_setting('role'), true)");
                T result = work.apply(sharing(dataSource, connection));
                execute(connection, "select set_config('role', current_setting('fermata.role'), false)");
                connection.commit();
                return result;
            } finally {
                if (!connection.isClosed()) {
                    connection.rollback();
                    connection.setAutoCommit(autoCommit);
                }
            }
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static DataSource sharing(DataSource dataSource, Connection connection) {
        Connection shared = proxy(Connection.class, (self, method, arguments) -> switch (method.getName()) {
            case "setAutoCommit", "commit", "close" -> null;
            default -> call(connection, method, arguments);
        });
        return proxy(
                DataSource.class,
                (self, method, arguments) ->
                        method.getName().equals("getConnection") ? shared : call(dataSource, method, arguments));
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(OneTransaction.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static @Nullable Object call(Object target, Method method, Object @Nullable [] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
