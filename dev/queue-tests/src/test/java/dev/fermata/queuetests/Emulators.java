package dev.fermata.queuetests;

import com.google.common.base.Suppliers;
import dev.fermata.emulators.Azurite;
import dev.fermata.emulators.ElasticMq;
import java.util.UUID;
import java.util.function.Supplier;

/** One of each emulator for all tests, started on first use. Both end with the JVM. */
final class Emulators {
    private static final Supplier<ElasticMq> ELASTIC_MQ = Suppliers.memoize(ElasticMq::start);
    private static final Supplier<Azurite> AZURITE = Suppliers.memoize(Azurite::start);

    private Emulators() {}

    static ElasticMq elasticMq() {
        return ELASTIC_MQ.get();
    }

    static Azurite azurite() {
        return AZURITE.get();
    }

    static String freshName() {
        return "q-" + UUID.randomUUID();
    }
}
