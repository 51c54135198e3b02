package dev.fermata.internal.workflow.definition;

import dev.fermata.internal.text.EnumNames;
import java.util.Optional;

/**
 * What holds for every node of a kind. Each kind belongs to one {@link Node} record, so a switch over it may cast. The
 * names are stored in shapes and shown in diagrams.
 */
public enum NodeKind {
    STEP("[%s]", Subject.UNDO, ApprovalRole.NONE),
    TRANSACTIONAL_STEP("[%s]", Subject.UNDO, ApprovalRole.NONE),
    CONDITION("{%s}", Subject.OTHER, ApprovalRole.CHOOSES_PATH),
    SEND("[/%s/]", Subject.OTHER, ApprovalRole.NONE),
    APPROVAL("{{%s}}", Subject.OTHER, ApprovalRole.ASKS),
    SIGNAL("(%s)", Subject.SIGNAL, ApprovalRole.NONE),
    SLEEP("(%s)", Subject.OTHER, ApprovalRole.NONE),
    PARALLEL("[/%s\\]", Subject.OTHER, ApprovalRole.NONE),
    FOR_EACH("[[%s]]", Subject.WORKFLOW, ApprovalRole.CHOOSES_CHILDREN),
    SUB_WORKFLOW("[[%s]]", Subject.WORKFLOW, ApprovalRole.CHOOSES_CHILDREN),
    BATCH("[[%s]]", Subject.WORKFLOW, ApprovalRole.NONE);

    /** The meaning of {@link Node#subject}, for instances that have a workflow's stored shape but not its code. */
    enum Subject {
        /** Not empty if the step has an undo. */
        UNDO,
        /** The name of the signal that the node waits for. */
        SIGNAL,
        /** The name of the workflow that the node runs. */
        WORKFLOW,
        /** It only counts toward the version's fingerprint. */
        OTHER
    }

    /**
     * How a node uses the state to decide which approvals are needed. When an edit or a move changes the state, the
     * nodes that have a role are evaluated again. A kind that decides in a new way needs a new role.
     */
    public enum ApprovalRole {
        NONE,
        /** An {@link ApprovalNode}. */
        ASKS,
        /** A {@link ConditionNode}, whose other path may have approvals. */
        CHOOSES_PATH,
        /** A {@link ForEachNode}, whose children may have approvals. */
        CHOOSES_CHILDREN
    }

    final String mermaidShape;
    final Subject subject;
    private final ApprovalRole approvalRole;

    NodeKind(String mermaidShape, Subject subject, ApprovalRole approvalRole) {
        this.mermaidShape = mermaidShape;
        this.subject = subject;
        this.approvalRole = approvalRole;
    }

    /** Empty for a kind that a newer release has stored. */
    static Optional<NodeKind> named(String stored) {
        return EnumNames.find(NodeKind.class, stored);
    }

    public ApprovalRole approvalRole() {
        return approvalRole;
    }

    /** Whether a worker passes the node without a commit or a change of state. A loop of such nodes never ends. */
    public boolean isPassThrough() {
        return switch (this) {
            case CONDITION, SEND -> true;
            case STEP, TRANSACTIONAL_STEP, APPROVAL, SIGNAL, SLEEP, PARALLEL, FOR_EACH, SUB_WORKFLOW, BATCH -> false;
        };
    }
}
