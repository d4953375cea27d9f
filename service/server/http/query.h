// Reads what a request asks into a Protobuf message: from its JSON body, or from its URL, as in
// ?platform=windows&enable=nccl,mkl&ignore_saved=true.
#pragma once

#include <optional>

#include "service/server/http/message.h"

namespace tfconfig::http {

// The refusal, if the request does not fit the message.
std::optional<Response> ReadQuery(const Request& request, google::protobuf::Message& query);

}  // namespace tfconfig::http
