package dev.fermata.benchmarks;

import dev.fermata.benchmarks.engine.Product;
import dev.fermata.benchmarks.workload.Workload;
import java.util.List;

/** One column of a scenario's table: a workload, the JVM that runs it, and its warm-ups. */
record Variant(String label, Jvm jvm, Workload workload, List<Workload> warmUps) {
    /** Variants with an equal one share it. */
    record Jvm(Product product, int heapMegabytes) {
        static final int HEAP_MEGABYTES = 2_048;
        static final Jvm FERMATA = of(Product.FERMATA);
        static final Jvm SMALL = new Jvm(Product.FERMATA, 256);

        static Jvm of(Product product) {
            return new Jvm(product, HEAP_MEGABYTES);
        }

        @Override
        public String toString() {
            return heapMegabytes == HEAP_MEGABYTES ? product.toString() : product + " in " + heapMegabytes + " MB";
        }
    }

    Variant(String label, Jvm jvm, Workload workload, Workload... warmUps) {
        this(label, jvm, workload, List.of(warmUps));
    }
}
