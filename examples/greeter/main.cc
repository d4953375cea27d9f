#include <iostream>
#include <string>

#include "components.h"

int main() {
  std::string text = "Hello";
#if GREETER_ENABLE_POLITE
  text += ", and have a nice day";
#endif
#if GREETER_ENABLE_SHOUT
  text = Shouted(text);
#endif
#if GREETER_ENABLE_FRAME
  text = Framed(text);
#endif
  std::cout << text << "\nbuilt with:" << (GREETER_ENABLE_UNICODE ? " unicode" : "")
            << (GREETER_ENABLE_FRAME ? " frame" : "") << (GREETER_ENABLE_SHOUT ? " shout" : "")
            << (GREETER_ENABLE_POLITE ? " polite" : "") << "\n";
}
