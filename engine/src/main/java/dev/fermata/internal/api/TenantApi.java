package dev.fermata.internal.api;

import static java.util.Objects.requireNonNull;

import dev.fermata.Tenant;
import dev.fermata.approval.Approvals;
import dev.fermata.evidence.Evidence;
import dev.fermata.execution.Executions;
import dev.fermata.identity.Substitutions;
import dev.fermata.internal.event.export.EvidenceExporter;
import dev.fermata.internal.store.Transaction;
import dev.fermata.queue.Messages;
import dev.fermata.schedule.Schedules;
import dev.fermata.suspension.Suspensions;
import dev.fermata.version.Workflows;
import java.sql.Connection;

/** One tenant's view. */
public class TenantApi implements Tenant {
    private final Scope scope;

    public TenantApi(Scope scope) {
        this.scope = scope;
    }

    @Override
    public final String name() {
        return scope.tenant();
    }

    @Override
    public final Executions executions() {
        return new ExecutionsApi(scope);
    }

    @Override
    public final Suspensions suspensions() {
        return new SuspensionsApi(scope);
    }

    @Override
    public final Approvals approvals() {
        return new ApprovalsApi(scope);
    }

    @Override
    public final Substitutions substitutions() {
        return new SubstitutionsApi(scope);
    }

    @Override
    public final Evidence evidence() {
        return new EvidenceExporter(
                scope.tenant(), scope.queries(), scope.parts().storage().transitions());
    }

    @Override
    public final Messages messages() {
        return new MessagesApi(scope);
    }

    @Override
    public final Schedules schedules() {
        return scope.parts().schedules().of(scope.tenant(), scope.joined());
    }

    @Override
    public final Workflows workflows() {
        return new WorkflowsApi(scope);
    }

    @Override
    public final Tenant joining(Connection connection) {
        Transaction callers = scope.parts().storage().join(requireNonNull(connection, "connection"));
        return new TenantApi(new Scope(scope.parts(), scope.tenant(), callers));
    }
}
