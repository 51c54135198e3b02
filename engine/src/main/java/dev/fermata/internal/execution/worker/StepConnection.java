package dev.fermata.internal.execution.worker;

import static java.util.Objects.requireNonNull;

import com.google.common.reflect.AbstractInvocationHandler;
import com.google.common.reflect.Reflection;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The engine's connection as a transactional step sees it: everything is allowed, except ending the transaction. */
final class StepConnection extends AbstractInvocationHandler {
    private final Connection connection;
    private volatile boolean revoked;

    StepConnection(Connection connection) {
        this.connection = connection;
    }

    Connection proxy() {
        return Reflection.newProxy(Connection.class, this);
    }

    void revoke() {
        revoked = true;
    }

    @Override
    protected @Nullable Object handleInvocation(Object proxy, Method method, @Nullable Object[] arguments)
            throws Throwable {
        String name = method.getName();
        if (name.equals("close")) {
            return null;
        }
        if (revoked) {
            throw new SQLException("The step that this connection was lent to has ended.");
        }
        if (name.equals("commit")
                || (name.equals("rollback") && arguments.length == 0)
                || (name.equals("setAutoCommit") && Objects.equals(arguments[0], true))) {
            throw new SQLException("A transactional step must not call " + name
                    + ": Fermata commits when the step returns, and rolls back when it throws.");
        }
        try {
            return method.invoke(connection, arguments);
        } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
        }
    }
}
