/* cmqpsc.h: the words of queued publish/subscribe.
 *
 * Part of openmqi. SPDX-License-Identifier: Apache-2.0
 * Generated from crates/abi/src by `make headers`: change that, not this.
 */
#ifndef MQPSC_INCLUDED
#define MQPSC_INCLUDED

#include "cmqc.h"

#ifdef __cplusplus
extern "C" {
#endif

#define MQPS_COMMAND "MQPSCommand"
#define MQPS_COMMAND_ARRAY 'M','Q','P','S','C','o','m','m','a','n','d'
#define MQPS_COMMAND_B " MQPSCommand "
#define MQPS_COMMAND_B_ARRAY ' ','M','Q','P','S','C','o','m','m','a','n','d',' '
#define MQPS_TOPIC "MQPSTopic"
#define MQPS_TOPIC_ARRAY 'M','Q','P','S','T','o','p','i','c'
#define MQPS_TOPIC_B " MQPSTopic "
#define MQPS_TOPIC_B_ARRAY ' ','M','Q','P','S','T','o','p','i','c',' '
#define MQPS_STREAM_NAME "MQPSStreamName"
#define MQPS_STREAM_NAME_ARRAY 'M','Q','P','S','S','t','r','e','a','m','N','a','m','e'
#define MQPS_STREAM_NAME_B " MQPSStreamName "
#define MQPS_STREAM_NAME_B_ARRAY ' ','M','Q','P','S','S','t','r','e','a','m','N','a','m','e',' '
#define MQPS_PUBLICATION_OPTIONS "MQPSPubOpts"
#define MQPS_PUBLICATION_OPTIONS_ARRAY 'M','Q','P','S','P','u','b','O','p','t','s'
#define MQPS_PUBLICATION_OPTIONS_B " MQPSPubOpts "
#define MQPS_PUBLICATION_OPTIONS_B_ARRAY ' ','M','Q','P','S','P','u','b','O','p','t','s',' '
#define MQPS_REGISTRATION_OPTIONS "MQPSRegOpts"
#define MQPS_REGISTRATION_OPTIONS_ARRAY 'M','Q','P','S','R','e','g','O','p','t','s'
#define MQPS_REGISTRATION_OPTIONS_B " MQPSRegOpts "
#define MQPS_REGISTRATION_OPTIONS_B_ARRAY ' ','M','Q','P','S','R','e','g','O','p','t','s',' '
#define MQPS_PUBLISH "Publish"
#define MQPS_PUBLISH_ARRAY 'P','u','b','l','i','s','h'
#define MQPS_REGISTER_SUBSCRIBER "RegSub"
#define MQPS_REGISTER_SUBSCRIBER_ARRAY 'R','e','g','S','u','b'
#define MQPS_DEREGISTER_SUBSCRIBER "DeregSub"
#define MQPS_DEREGISTER_SUBSCRIBER_ARRAY 'D','e','r','e','g','S','u','b'
#define MQPS_NO_REGISTRATION "NoReg"
#define MQPS_NO_REGISTRATION_ARRAY 'N','o','R','e','g'

#ifdef __cplusplus
}
#endif

#endif
