module com.example.quickstart {
  requires dev.bloomery.bundle;
}
