package dev.fermata.server.internal.http;

import io.javalin.http.Context;
import io.javalin.http.Header;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Function;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EofException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file that is streamed while it is produced. A failure before the first byte is sent becomes the usual problem
 * reply. A later one aborts the connection, so that no client mistakes a partial file for a complete one.
 */
public record Download(String fileName, String contentType, Content content) implements HandlerResult {
    private static final Logger LOG = LoggerFactory.getLogger(Download.class);

    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    @Override
    public <R> R match(Function<Reply, R> reply, Function<Later, R> later, Function<Download, R> download) {
        return download.apply(this);
    }

    void writeTo(Context context) {
        HttpServletResponse response = context.res();
        Reply.of(200, contentType, "").headers().forEach(context::header);
        response.setHeader(Header.CONTENT_DISPOSITION, "attachment; filename=\"" + fileName + "\"");
        try {
            content.writeTo(response.getOutputStream());
        } catch (EofException clientIsGone) {
            LOG.debug("The download of {} lost its client.", fileName, clientIsGone);
        } catch (IOException e) {
            abort(context, e);
        } catch (RuntimeException e) {
            if (!response.isCommitted()) {
                response.reset();
                throw e;
            }
            LOG.warn("The download of {} failed midway, so its connection is aborted.", fileName, e);
            abort(context, e);
        }
    }

    private static void abort(Context context, Exception cause) {
        ServletContextRequest.getServletContextRequest(context.req())
                .getServletChannel()
                .abort(cause);
    }
}
