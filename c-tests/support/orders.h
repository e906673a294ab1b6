/* An alias for a topic, with one subscriber here and one beyond a transmission queue. Include it after suite.h. */
#ifndef ORDERS_H
#define ORDERS_H

static inline void define_orders(void) {
    connect_to("QM1");
    mqsc(0, "DEFINE QLOCAL(QM2) USAGE(XMITQ)\n"
            "DEFINE QLOCAL(ORDERS.HERE)\n"
            "DEFINE QREMOTE(ORDERS.THERE) RNAME(ORDERS.INBOX) RQMNAME(QM2) XMITQ(QM2)\n"
            "DEFINE QALIAS(ORDERS.IN) TARGTYPE(TOPIC) TARGET(NEW.ORDERS)\n"
            "DEFINE TOPIC(NEW.ORDERS) TOPICSTR('shop/orders')\n"
            "DEFINE SUB(LOCAL.COPY) TOPICOBJ(NEW.ORDERS) TOPICSTR('') DEST(ORDERS.HERE)\n"
            "DEFINE SUB(REMOTE.COPY) TOPICOBJ(NEW.ORDERS) TOPICSTR('') DEST(ORDERS.THERE)");
}

#endif
