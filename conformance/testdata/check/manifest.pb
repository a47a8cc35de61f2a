
Gmanifest"packagetide.app.beta*!
uses-sdk"minSdkVersion31