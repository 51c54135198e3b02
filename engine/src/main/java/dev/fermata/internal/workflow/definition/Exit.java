package dev.fermata.internal.workflow.definition;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.fermata.execution.Failure;

/** Where an edge leads. Exits are stored with a suspension, so an instance can follow them without the workflow. */
@JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
@JsonSubTypes({
    @JsonSubTypes.Type(Exit.To.class),
    @JsonSubTypes.Type(Exit.End.class),
    @JsonSubTypes.Type(Exit.Fail.class)
})
public sealed interface Exit {
    <R> R accept(Visitor<R> visitor);

    interface Visitor<R> {
        R to(To to);

        R end(End end);

        R fail(Fail fail);
    }

    record To(String node) implements Exit {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.to(this);
        }
    }

    record End(String outcome) implements Exit {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.end(this);
        }
    }

    record Fail(Failure failure) implements Exit {
        @Override
        public <R> R accept(Visitor<R> visitor) {
            return visitor.fail(this);
        }
    }
}
