package dev.fermata.server.internal.http;

import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;

/** Admits requests within the {@link RequestLimits}. After shutdown has begun, it admits only probes. */
final class Admission extends GracefulHandler {
    Admission(RequestLimits limits) {
        super(new Handler.Wrapper() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                new Exchange(request, limits).serve(getHandler(), response, callback);
                return true;
            }
        });
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        // A supervisor that saw the liveness probe fail would kill the process in the middle of its drain.
        return RequestLimits.isProbe(request.getHttpURI().getPath())
                ? getHandler().handle(request, response, callback)
                : super.handle(request, response, callback);
    }
}
