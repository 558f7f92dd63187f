(export stream-null stream-cons stream? stream-null? stream-pair? stream-car stream-cdr
        stream-lambda define-stream stream stream-let stream-match stream-of
        list->stream port->stream stream->list stream-append stream-concat stream-constant
        stream-drop stream-drop-while stream-filter stream-fold stream-for-each stream-from
        stream-iterate stream-length stream-map stream-range stream-ref stream-reverse stream-scan
        stream-take stream-take-while stream-unfold stream-unfolds stream-zip)
