package shop.full;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fermata.azure.AzureQueue;
import dev.fermata.queue.adapter.QueueDestination;
import dev.fermata.sqs.SqsQueue;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.regions.Region;

/** Opening a destination builds the SDK's client and its HTTP stack, and sends nothing. */
class AdaptersTest {
    @Test
    void theSqsClientFindsItsClasses() throws Exception {
        var credentials = StaticCredentialsProvider.create(AwsBasicCredentials.create("shop", "shop"));
        QueueDestination refunds = SqsQueue.at("http://127.0.0.1:1/000000000000/refunds", Region.EU_WEST_1, credentials)
                .destination();

        refunds.open().close();

        assertEquals("sqs:eu-west-1:000000000000:refunds", refunds.name());
    }

    @Test
    void theAzureClientFindsItsClasses() throws Exception {
        QueueDestination refunds = AzureQueue.of(
                        "AccountName=shop;AccountKey=c2hvcA==;QueueEndpoint=http://127.0.0.1:1/shop", "refunds")
                .destination();

        refunds.open().close();

        assertEquals("azure:shop:refunds", refunds.name());
    }
}
